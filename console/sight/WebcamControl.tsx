import { Video, VideoOff } from "lucide-react";
import { useClient, useOnline, useStore } from "../context.ts";

export function OpenWebcam({ main }: { main?: true }) {
  const { words, webcam } = useClient();
  const { phase, devices, device } = useStore(webcam.state, (state) => state);
  const online = useOnline();
  if (phase === "off") {
    return (
      <button
        type="button"
        className="button"
        data-main={main}
        disabled={!online}
        onClick={() => webcam.open()}
      >
        <Video size={16} />
        {words("webcamOpen")}
      </button>
    );
  }
  return (
    <>
      {devices.length > 1 && (
        <select
          aria-label={words("webcamDevice")}
          value={device}
          onChange={({ target }) => webcam.open(target.value)}
        >
          {devices.map(({ deviceId, label }) => (
            <option key={deviceId} value={deviceId}>
              {label}
            </option>
          ))}
        </select>
      )}
      <button
        type="button"
        className="button"
        data-danger={phase === "on" || undefined}
        aria-label={`${words(`webcamPhase.${phase}`)}. ${words("webcamClose")}`}
        title={words("webcamClose")}
        onClick={webcam.close}
      >
        <i className="lamp" />
        {words(`webcamPhase.${phase}`)}
        <VideoOff size={16} />
      </button>
    </>
  );
}

/** Takes the place of a view while a camera is wanted from this page. */
export function WebcamOffer({ wanted }: { wanted: string | undefined }) {
  const { words, webcam } = useClient();
  const off = useStore(webcam.state, ({ phase }) => phase === "off");
  return (
    <div className="webcam-offer">
      <Video size={34} strokeWidth={1.5} />
      <h2>{wanted ? words("webcamWanted", { camera: wanted }) : words("camerasNone")}</h2>
      <p>{words(off ? "webcamOffer" : "webcamAllow")}</p>
      {off && <OpenWebcam main />}
    </div>
  );
}
