// Starts the page on the server's socket.

import { start } from "./app.js";
import * as socket from "./socket.js";

start(socket);
