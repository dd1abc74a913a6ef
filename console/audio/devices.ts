import { createStore, type Store } from "../state/store.ts";

interface Listed {
  id: string;
  label: string;
}

/** Which microphone and speaker this page uses. An empty id is the browser's default. */
export interface AudioDevices {
  state: Store<{ inputs: Listed[]; outputs: Listed[]; input: string; output: string }>;
  /** A browser names its devices only once the microphone has been allowed. */
  refresh(): void;
  chooseInput(id: string): void;
  chooseOutput(id: string): void;
}

export function createAudioDevices(onInput: () => void, onOutput: (id: string) => void): AudioDevices {
  const state: AudioDevices["state"] = createStore({
    inputs: [] as Listed[],
    outputs: [] as Listed[],
    input: "",
    output: "",
  });

  async function list(): Promise<void> {
    const all = await navigator.mediaDevices.enumerateDevices();
    const of = (kind: MediaDeviceKind): Listed[] =>
      all
        .filter((device) => device.kind === kind && device.label && device.deviceId !== "default")
        .map(({ deviceId, label }) => ({ id: deviceId, label }));
    state.set({
      ...state.get(),
      inputs: of("audioinput"),
      outputs: "setSinkId" in AudioContext.prototype ? of("audiooutput") : [],
    });
  }
  const refresh = (): void => void list().catch(() => {});
  navigator.mediaDevices?.addEventListener("devicechange", refresh);

  return {
    state,
    refresh,
    chooseInput(input) {
      state.set({ ...state.get(), input });
      onInput();
    },
    chooseOutput(output) {
      state.set({ ...state.get(), output });
      onOutput(output);
    },
  };
}
