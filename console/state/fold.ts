import type { Person } from "../../src/contracts/people.ts";
import type { Layout, Placement, RobotState } from "../../src/contracts/scene.ts";
import type { SettingsView } from "../../src/contracts/settings.ts";
import type { TrackerState } from "../../src/contracts/sight-topics.ts";
import type { Status } from "../../src/contracts/topics.ts";
import type { CameraState } from "../../src/contracts/vision.ts";
import type { Topics } from "../../src/core/timeline.ts";
import type { PageEvent } from "../../src/server/protocol.ts";
import { type Chat, foldChat } from "./chat.ts";

/** All that the page knows of a session. It is a pure function of the events, and its size is bounded. */
export interface SessionView {
  chat: Chat;
  status: Status;
  halted: boolean;
  /** A call for help that nobody has dismissed. */
  help?: Topics["help.called"];
  settings?: SettingsView;
  /** A local brain stands in for one that cannot be reached. */
  fallback?: boolean;
  /** The person's words so far, while they speak. It is empty until the first are recognised. */
  draft?: string;
  isTalkPressed?: boolean;
  gaze: string | null;
  rivals?: readonly string[];
  pointed?: Topics["gaze.pointed"];
  layout?: Layout;
  placements: readonly Placement[];
  /** The simulated person, once they have left their spot. */
  walker?: Topics["sim.walked"];
  robot?: RobotState;
  bodies?: Topics["bodies.changed"]["bodies"];
  display?: Topics["display.changed"]["display"];
  map?: Topics["map.changed"];
  places?: Topics["places.changed"]["places"];
  /** Changes with every edit. Absent where the robot has no memory. */
  memoryEdition?: number;
  rules?: Topics["rules.changed"]["rules"];
  fired: readonly (Topics["rule.fired"] & { seq: number })[];
  cameras: readonly CameraState[];
  trackers: readonly TrackerState[];
  /** By camera. */
  people: ReadonlyMap<string, Topics["people.seen"]>;
  enrolled: readonly Person[];
  /** Ways of asking for the shared task, if there is one. */
  taskExamples?: readonly string[];
  board?: Topics["board.changed"];
  workbench?: Topics["workbench.posed"];
  /** The last that the executor reported. */
  chunk?: Topics["run.progressed"]["chunk"];
  /** What the robot has asked, while it waits for a yes or a no. */
  question?: { seq: number; text: string };
  plan?: Topics["plan.changed"];
  /** The address of the last picture that a planner was given. */
  planPicture?: string;
  overlay?: Topics["overlay.drawn"];
  /** Of the robot's step under way. */
  sensed?: Topics["work.sensed"];
  /** Apart from the chat, since a brain may be told of a turn before it is committed. */
  told: readonly (Topics["brain.told"] & { seq: number })[];
}

const MAX_TOLD = 64;
const MAX_FIRED = 10;

export const EMPTY_VIEW: SessionView = {
  chat: [],
  status: "listening",
  halted: false,
  gaze: null,
  placements: [],
  cameras: [],
  trackers: [],
  people: new Map(),
  enrolled: [],
  told: [],
  fired: [],
};

const ownStep = (plan: SessionView["plan"]): number | undefined =>
  plan?.steps.find(({ role, status }) => role !== "human" && status === "running")?.id;

function changes(view: SessionView, { topic, data, seq }: PageEvent): Partial<SessionView> {
  switch (topic) {
    case "status.changed":
      return { status: data.status };
    case "settings.changed":
      return { settings: data };
    case "brain.changed":
      return { fallback: data.fallback };
    case "halt.changed":
      return { halted: data.halted };
    case "help.called":
      return { help: data };
    case "help.dismissed":
      return { help: undefined };
    case "speech.changed":
      return { draft: data.speaking ? (view.draft ?? "") : undefined };
    case "speech.partial":
    case "turn.proposed":
      // Text that comes back after the sound was dismissed must not stay on the page.
      return view.draft === undefined ? {} : { draft: data.text };
    case "turn.committed":
      return data.mode === "spoken" ? { draft: undefined } : {};
    case "talk.pressed":
      return { isTalkPressed: data.pressed };
    case "audio.closed":
      return { draft: undefined };
    case "gaze.rested":
      return { gaze: data.target, rivals: data.rivals };
    case "gaze.pointed":
      return { pointed: data };
    case "cameras.changed":
      return { cameras: data.cameras };
    case "trackers.changed":
      return { trackers: data.trackers };
    case "people.seen":
      return { people: new Map(view.people).set(data.camera, data) };
    case "people.enrolled":
      return { enrolled: data.people };
    case "brain.told":
      return { told: [...view.told, { ...data, seq }].slice(-MAX_TOLD) };
    case "tasks.known":
      return { taskExamples: data.examples };
    case "board.changed":
      return { board: data };
    case "workbench.posed":
      return { workbench: data };
    case "run.progressed":
      return data.chunk ? { chunk: data.chunk } : {};
    case "run.ended":
      return data.claims.includes("arm") ? { chunk: undefined } : {};
    case "question.changed":
      return { question: data.open && data.text ? { seq, text: data.text } : undefined };
    case "plan.changed":
      return { plan: data, sensed: ownStep(data) === ownStep(view.plan) ? view.sensed : undefined };
    case "plan.pictured":
      return { planPicture: data.url };
    case "overlay.drawn":
      return { overlay: data };
    case "work.sensed":
      return { sensed: data };
    case "sim.built":
      return { layout: data, walker: undefined };
    case "sim.walked":
      return { walker: data };
    case "sim.changed":
      return { placements: data.placements };
    case "map.changed":
      return { map: data };
    case "memory.changed":
      return { memoryEdition: seq };
    case "rule.fired":
      return { fired: [...view.fired, { ...data, seq }].slice(-MAX_FIRED) };
    case "places.changed":
    case "rules.changed":
    case "bodies.changed":
    case "display.changed":
      return data;
    case "robot.moved":
      return { robot: data };
    default:
      return {};
  }
}

/** Parts of the view that an event does not touch keep their identity. */
export function fold(view: SessionView, event: PageEvent): SessionView {
  return { ...view, ...changes(view, event), chat: foldChat(view.chat, event) };
}
