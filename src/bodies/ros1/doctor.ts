import type { Finding } from "../../contracts/body.ts";
import { diagnoseRos } from "../ros/doctor.ts";
import { nodeOf } from "./node.ts";
import type { Ros1Settings } from "./settings.ts";

export const diagnose = (settings: Ros1Settings): AsyncIterable<Finding> =>
  diagnoseRos(nodeOf(settings), settings);
