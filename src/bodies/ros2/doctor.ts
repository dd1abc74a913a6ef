import type { Finding } from "../../contracts/body.ts";
import { diagnoseRos } from "../ros/doctor.ts";
import { openBridge } from "./bridge.ts";
import type { Ros2Settings } from "./settings.ts";

export const diagnose = (settings: Ros2Settings): AsyncIterable<Finding> =>
  diagnoseRos((clock) => openBridge(settings, clock), settings);
