// A small OLED on its circuit board, much enlarged.

import { display } from "./display.js";

export const shows = "pixels";
export const ribbon = true;
export const draw = display("OLED");
