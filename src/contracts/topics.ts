import type { Interval } from "../core/part.ts";
import type { Topic } from "../core/timeline.ts";
import type { Call, Outcome } from "../core/tool.ts";
import type { Pose } from "../math/geometry.ts";
import type { Audio } from "./audio.ts";
import type { Layout, Placement, RobotState } from "./scene.ts";
import "./sight-topics.ts";
import "./settings.ts";
import "./task.ts";
import "./teamwork.ts";
import "./boards.ts";
import "./body.ts";
import "./desk.ts";
import "./display.ts";
import "./metering.ts";
import "./memory.ts";
import "./recording.ts";
import "./rules.ts";
import type { Entity } from "./world.ts";

export interface Spoken extends Interval {
  text: string;
  /** The stretches of sound between its pauses, where they are known. */
  stretches?: readonly Interval[];
  /** It seems to be other people's talk, and not for the robot. */
  overheard?: boolean;
}

/** What a person said or typed. The interval runs from the first sound of it to the last. */
export interface Turn extends Spoken {
  /** A proposal and its commit share an id. A longer version of the same turn has a new one. */
  id: string;
  confidence: number;
  /** The words may have been misheard, so the robot asks before it moves. */
  unsure?: boolean;
  /** The code of its language: a recogniser's guess, and in a brain's prompt the conversation's choice. */
  language?: string;
  /** An event is nobody's words. Its text says what happened, and no such turn is ever on the timeline. */
  mode: "spoken" | "typed" | "event";
  event?: Pick<Cue, "line" | "images">;
  /** When the recogniser was started on it and when the text came back. */
  recognised?: Interval;
}

/** Something that happened, to which the robot should reply. */
export interface Cue {
  text: string;
  /** What to say if the brain cannot word a reply of its own. */
  line?: string;
  images?: Image[];
  /** It cuts the robot's speech short, and otherwise waits for it. */
  interrupts?: boolean;
  /** The text is a request that was made earlier, and is to be carried out now. */
  isRequest?: boolean;
}

/** All that came of a turn. */
export interface Finished {
  turnId: string;
  text: string;
  /** What decided the first reply. */
  via: string;
  /** Whether a stranger's words were in the history. */
  untrusted: boolean;
  /** The calls of each reply as the brain worded them. */
  asked: Call[][];
  /** The calls as they ran. `reason` is why one failed or was refused. One that led to a question has none. */
  ran: (Call & { status: Outcome["status"]; reason?: string })[];
}

/** `url` is a JPEG data URL. */
export interface Image {
  label: string;
  url: string;
}

/** One part of a prompt, word for word. */
export interface Told {
  part: "history" | "context" | "turn" | "results";
  text: string;
}

export type GazeSource = "glasses" | "head" | "pointer" | "script";

export type Status = "listening" | "thinking" | "speaking" | "acting" | "error";

/** `unable` is a task that the robot has no means to do. */
export type ReplyKind = "task" | "chat" | "clarify" | "refused" | "unable";

/** The parts of the wait from the end of the person's words to the first audible sample. They sum to it. */
export interface Stages {
  /** Noticing the pause. */
  pauseMs: number;
  recogniseMs: number;
  thinkMs: number;
  synthesiseMs: number;
  /** With the reply ready, waiting for the turn to end or for the voice to be free. */
  holdMs: number;
}

/**
 * A running tool waits on a `consent` or a `tool` question. A `check` is a step that neither "go on" nor a yes that
 * may have been misheard passes. `resume` offers to carry on with a job.
 */
export type QuestionKind = "consent" | "tool" | "step" | "check" | "offer" | "resume";

export interface OpenQuestion {
  /** Its id. */
  open?: string;
  kind?: QuestionKind;
  /** For a page to show. */
  text?: string;
}

declare module "../core/timeline.ts" {
  interface Topics {
    /** Microphone samples at HEARING_RATE. The event's `at` is the time of the last one. */
    "audio.heard": { samples: Float32Array };
    /** Where a microphone array hears a sound from, in radians to the left of the robot's front. */
    "audio.located": { bearing: number };
    /** The microphone was closed or lost. */
    "audio.closed": Record<string, never>;
    /** To be played straight after what was sent before. */
    "audio.play": Audio;
    /** Whatever has not been played must be dropped. */
    "audio.flush": Record<string, never>;

    /** Whether the person is making what may become a turn. */
    "speech.changed": { speaking: boolean };
    "speech.partial": { text: string; overheard?: boolean };
    /** A cry of "stop", which was picked out of other sound. */
    "stop.heard": Interval & { text: string; language?: string };
    /** A sound that is no turn, such as "Ow!". `text` is empty for words that could not be made out. */
    "speech.unclear": { text: string; language?: string };
    /** The microphone's samples from just before the person began, until `speech.changed` says that they are silent. */
    "speech.sounded": { samples: Float32Array };
    /** The push-to-talk button. */
    "talk.pressed": { pressed: boolean };
    /** The words up to a short pause. Work may start on them, but nothing may be heard or move. */
    "turn.proposed": Turn;
    "turn.retracted": { id: string };
    /** The proposal is a whole request, and one that the robot is sure of, so it need not wait long for more. */
    "turn.understood": { id: string };
    /** The turn is over. A typed one comes with no proposal. */
    "turn.committed": Turn;
    /** The committed turn was a listener's noise, the robot's own voice, or not meant for it. */
    "turn.ignored": { id: string };
    /** The brain judges that the person has finished. */
    "turn.bounded": Record<string, never>;
    /** The brain's own transcript, which replaces the words of a committed turn. */
    "turn.transcribed": { id: string; text: string };
    /** A fact for the brain, which gets it with the next turn and does not reply to it. */
    "note.given": { text: string };
    "reply.cued": Cue;
    /** Somebody needs a person's help. The operator is shown it until it is dismissed. */
    "help.called": { reason: string };
    "help.dismissed": Record<string, never>;
    /** The person has said goodbye, left or long been silent. Whoever speaks next is somebody else. */
    "encounter.ended": { reason: "goodbye" | "departure" | "silence" | "forgotten" };
    /** Empty when no question is open. See conversation/questions.ts. */
    "question.changed": OpenQuestion;
    "question.answered": { id: string; answer: "yes" | "no" };
    "turn.finished": Finished;
    /** A local brain has taken over from one that cannot be reached, or has handed back. */
    "brain.changed": { fallback: boolean };
    "turn.timed": { turnId: string; totalMs: number; stages: Stages };
    /** `via` is "recall" or "model", or "reflex" for a stop word. */
    "reply.decided": { turnId: string; kind: ReplyKind; via: string };

    /**
     * What the brain was given for one reply to a turn, besides the fixed part of its prompt. `round` is 0
     * for the turn itself, and counts the replies to results. `images` are JPEG data URLs.
     */
    "brain.told": { turnId: string; round: number; told: Told[]; images: string[] };

    /** A clause of a `say` run starts to play. */
    "voice.clause": { runId: number; text: string; durationMs: number };
    /** A `say` run is over. `heard` is shorter than `text` if it was cut off. */
    "voice.ended": { runId: number; text: string; heard: string };
    /** Speech waits where it is while it is decided whether the person is cutting in. */
    "voice.paused": { paused: boolean };
    "status.changed": { status: Status };

    /** The person's gaze rests on this entity, or on nothing, until the next such event. `rivals` tie with it. */
    "gaze.rested": { target: string | null; rivals?: string[]; via: GazeSource };
    "touch.felt": { where: string };

    "robot.moved": RobotState;
    /** What the robot is told rather than sees: its map, and what is usually where. */
    "world.told": { entities: Entity[] };
    /** A sighting. A thing believed to be at one of the `inspected` places, and not listed, is not there. */
    "objects.seen": { entities: Entity[]; inspected: string[]; simulated: boolean };

    /** These are gone for good: a false sighting, or a person who was forgotten. */
    "world.dropped": { ids: string[] };
    /** What a person has taught the robot to call a thing that no camera sees. With no id, the name is dropped. */
    "world.named": { name: string; id?: string };
    /** A picture for the brain, if it takes pictures. It goes with the results of the calls under way. */
    "picture.shown": Image;
    /** The picture of the workspace that a shared task's planner is given. */
    "plan.pictured": Image;

    /** What the robot does as a guide. It is `returning` from when it sets off for its post until it is held up. */
    "guiding.changed": { phase: "leading" | "standing" | "returning" };

    "sim.built": Layout;
    /** Where the simulated person truly is, once they have left their spot. It is for drawing. */
    "sim.walked": Pose;
    /** Every thing and every piece of furniture, whenever one is taken, put down or operated. */
    "sim.changed": { placements: Placement[] };
  }
}

/** Raw sound and pictures are `media`; a person's words and gaze are `personal`. */
export type Privacy = "media" | "personal" | "open";

/** How many events of each topic the timeline keeps, and how private they are. */
export type TopicTable = Partial<Record<Topic, { keep: number; privacy: Privacy }>>;

/** Those that more than one folder reads. A feature lists its own. */
export const TOPICS: TopicTable = {
  "run.requested": { keep: 512, privacy: "personal" },
  "run.started": { keep: 512, privacy: "personal" },
  "run.progressed": { keep: 16, privacy: "open" },
  "run.ended": { keep: 512, privacy: "personal" },
  "halt.changed": { keep: 64, privacy: "open" },
  "halt.requested": { keep: 1, privacy: "open" },
  "encounter.ended": { keep: 1, privacy: "open" },
  fault: { keep: 64, privacy: "open" },
  "audio.heard": { keep: 0, privacy: "media" },
  "audio.located": { keep: 32, privacy: "open" },
  "audio.closed": { keep: 1, privacy: "open" },
  "audio.play": { keep: 0, privacy: "media" },
  "audio.flush": { keep: 0, privacy: "open" },
  "speech.changed": { keep: 16, privacy: "open" },
  "speech.partial": { keep: 1, privacy: "personal" },
  "stop.heard": { keep: 1, privacy: "open" },
  "speech.unclear": { keep: 1, privacy: "personal" },
  "turn.proposed": { keep: 8, privacy: "personal" },
  "turn.retracted": { keep: 8, privacy: "open" },
  "turn.understood": { keep: 1, privacy: "open" },
  "turn.committed": { keep: 128, privacy: "personal" },
  "speech.sounded": { keep: 0, privacy: "media" },
  "talk.pressed": { keep: 1, privacy: "open" },
  "turn.ignored": { keep: 128, privacy: "open" },
  "turn.bounded": { keep: 1, privacy: "open" },
  "turn.transcribed": { keep: 128, privacy: "personal" },
  "note.given": { keep: 64, privacy: "personal" },
  "reply.cued": { keep: 16, privacy: "media" },
  "help.called": { keep: 1, privacy: "personal" },
  "help.dismissed": { keep: 1, privacy: "open" },
  "turn.finished": { keep: 1, privacy: "personal" },
  "speaker.changed": { keep: 1, privacy: "personal" },
  "memory.changed": { keep: 1, privacy: "open" },
  "places.changed": { keep: 1, privacy: "open" },
  "rules.changed": { keep: 1, privacy: "open" },
  "rule.fired": { keep: 32, privacy: "personal" },
  "brain.changed": { keep: 1, privacy: "open" },
  "settings.changed": { keep: 1, privacy: "open" },
  "voice.paused": { keep: 16, privacy: "open" },
  "turn.timed": { keep: 128, privacy: "open" },
  "reply.decided": { keep: 128, privacy: "open" },
  "voice.clause": { keep: 512, privacy: "personal" },
  "voice.ended": { keep: 256, privacy: "personal" },
  "status.changed": { keep: 1, privacy: "open" },
  "gaze.rested": { keep: 256, privacy: "personal" },
  "touch.felt": { keep: 16, privacy: "open" },
  "robot.moved": { keep: 128, privacy: "open" },
  "world.told": { keep: 16, privacy: "open" },
  "objects.seen": { keep: 16, privacy: "open" },
  "world.dropped": { keep: 0, privacy: "open" },
  "world.named": { keep: 16, privacy: "personal" },
  "picture.shown": { keep: 8, privacy: "media" },
  "task.changed": { keep: 64, privacy: "personal" },
  "brain.told": { keep: 64, privacy: "media" },
  "camera.framed": { keep: 0, privacy: "media" },
  "cameras.changed": { keep: 1, privacy: "open" },
  "objects.tracked": { keep: 32, privacy: "open" },
  "gaze.sampled": { keep: 0, privacy: "personal" },
  "trackers.changed": { keep: 1, privacy: "open" },
  "glasses.moved": { keep: 0, privacy: "personal" },
  "camera.located": { keep: 1024, privacy: "personal" },
  "gaze.cast": { keep: 1, privacy: "personal" },
  "gaze.pointed": { keep: 1, privacy: "personal" },
  "people.seen": { keep: 8, privacy: "personal" },
  "person.changed": { keep: 64, privacy: "personal" },
  "people.enrolled": { keep: 1, privacy: "personal" },
  "person.forgotten": { keep: 0, privacy: "personal" },
  "tasks.known": { keep: 1, privacy: "open" },
  "plan.pictured": { keep: 1, privacy: "media" },
  "plan.changed": { keep: 1, privacy: "personal" },
  "work.sensed": { keep: 1, privacy: "open" },
  "work.mishap": { keep: 64, privacy: "open" },
  "work.stopped": { keep: 0, privacy: "open" },
  "partner.moved": { keep: 1, privacy: "personal" },
  "intent.given": { keep: 64, privacy: "personal" },
  "overlay.drawn": { keep: 1, privacy: "open" },
  "redirect.made": { keep: 64, privacy: "personal" },
  "question.changed": { keep: 1, privacy: "open" },
  "question.answered": { keep: 16, privacy: "personal" },
  "goal.inferred": { keep: 16, privacy: "personal" },
  "offer.changed": { keep: 64, privacy: "personal" },
  "board.changed": { keep: 1, privacy: "open" },
  "workbench.posed": { keep: 1, privacy: "open" },
  "board.played": { keep: 0, privacy: "personal" },
  "bodies.changed": { keep: 16, privacy: "open" },
  "base.blocked": { keep: 16, privacy: "open" },
  "map.changed": { keep: 1, privacy: "open" },
  "event.received": { keep: 64, privacy: "personal" },
  "display.changed": { keep: 1, privacy: "open" },
  "display.touched": { keep: 16, privacy: "personal" },
  "display.drawn": { keep: 0, privacy: "media" },
  "model.used": { keep: 16, privacy: "open" },
  "energy.metered": { keep: 1, privacy: "open" },
  "markers.seen": { keep: 1, privacy: "open" },
  "desk.used": { keep: 128, privacy: "personal" },
  "desk.changed": { keep: 1, privacy: "personal" },
  "trial.changed": { keep: 2, privacy: "open" },
  "probe.given": { keep: 32, privacy: "open" },
  "recording.began": { keep: 1, privacy: "personal" },
  "session.commanded": { keep: 0, privacy: "personal" },
  "model.answered": { keep: 0, privacy: "personal" },
  "memory.read": { keep: 0, privacy: "personal" },
  "tool.worded": { keep: 0, privacy: "personal" },
  "brain.answered": { keep: 0, privacy: "personal" },
  "sim.built": { keep: 1, privacy: "open" },
  "sim.walked": { keep: 1, privacy: "open" },
  "guiding.changed": { keep: 1, privacy: "open" },
  "sim.changed": { keep: 1, privacy: "open" },
};

/** Topics that a user adds are not in the table. */
export function retentionOf(topic: Topic, topics = TOPICS): number {
  return topics[topic]?.keep ?? 64;
}
