// A TFT module on a small board of its own.

import { display } from "./display.js";

export const shows = "pixels";
export const draw = display("TFT", "ILI9340 TFT");
