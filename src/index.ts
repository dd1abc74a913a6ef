// The library's whole surface. Everything here is a promise to users, so add to it with care.
export { z } from "zod";
export type { Settings } from "./app/config.ts";
export { type SessionOptions, startSession } from "./app/library.ts";
export type { Change, Session } from "./app/session-types.ts";
export { type Clock, createVirtualClock } from "./core/clock.ts";
export { InputError } from "./core/errors.ts";
export type { Body, Part } from "./core/part.ts";
export type { Event, Timeline, Topics } from "./core/timeline.ts";
export { defineTool, type Outcome, type Run, type Tool, ToolFailure, type ToolScope } from "./core/tool.ts";
export type { ArmBody, ArmDriver } from "./vocabulary/arm.ts";
export type { Brain, BrainInput, BrainOutput } from "./vocabulary/brain.ts";
export type { Task, TaskRequest, TaskState } from "./vocabulary/task.ts";
export { reference, standardTool } from "./vocabulary/tools.ts";
export type { TurnJudge } from "./vocabulary/turn-judge.ts";
export type {
  Captioner,
  Detail,
  Detection,
  Finder,
  MaskedDetection,
  ObjectDetector,
  Picture,
  SeenObject,
  Segmenter,
} from "./vocabulary/vision.ts";
export type { Entity, World } from "./vocabulary/world.ts";
