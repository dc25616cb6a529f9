// A VGA monitor.

import { display } from "./display.js";

export const shows = "pixels";
export const draw = display("Monitor");
