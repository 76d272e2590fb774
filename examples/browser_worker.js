// browser_worker.js
import { solve } from "tilebase";

onmessage = ({ data }) => postMessage(solve(data.board, data.options));
