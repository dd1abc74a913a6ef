# The prose of docs/configuration.md and docs/commands.md. Keys, defaults and choices come from the code.
# After a change, run: node scripts/launch.mjs scripts/reference.ts
settingsIntro: |
  Rapport needs no configuration. To change something, write `rapport.yaml` in the folder where you run it, or name a file with `--config` or `RAPPORT_CONFIG`. Paths are relative to that file.

  ```yaml
  world: my-lab.yaml
  limits: { maxSpeedMps: 0.4, offLimits: [bedroom] }
  ```

  Below, `limits.maxSpeedMps` means the key `maxSpeedMps` under `limits`, and a value after `=` is the default. A `keyEnv` names the environment variable that holds a secret key.

  ## Environment

  Variables come from the environment, then from `.env` in the working folder or beside the configuration.

  - `RAPPORT_HOME`: The data folder, for people, memory, rules, calibrations, studies, tokens and the log. On Linux it is `~/.local/share/rapport`.
  - `RAPPORT_CACHE`: Where models and runtimes are kept. On Linux it is `~/.cache/rapport`. It is safe to delete.
  - `RAPPORT_FFMPEG`: The ffmpeg program, if it is not on the path.
  - `HF_ENDPOINT`, `HF_TOKEN`: A mirror of Hugging Face, and its token.

settings:
  General:
    version: The file's format, which is 1.
    preset: A [ready-made set-up](papers.md).
    persona: The folder of a [persona](social.md#personas).
    world: The simulator's [world file](simulator.md#worlds).
    modules: Files that export [your own tools or robot](library.md).
    language: The starting language, as a code or a folder's path.
    languages: Further languages that a person may speak.
    port: The console's port. 0 takes any free one.
    network.address: Where to serve other devices. Any `network` key turns this on.
    network.names: Further host names for this machine.
    log: The [log](access.md#logs-and-health) file, `-` for standard error, or `false`.
    tools.off: Tools to hide from the brain. The operator can still call them.
    tools.only: Start with only these tools on.
    tools.except: Start with these tools off, if the robot has them.
  Limits and privacy:
    limits.maxSpeedMps: The top speed, which also bounds any argument named `speedMps`.
    limits.maxDistanceM: Bounds any argument named `distanceM`.
    limits.offLimits: Ids of [places to keep out of](stopping.md#places-that-are-off-limits).
    privacy.audio: Whether sound may [leave this machine](access.md#what-leaves-the-machine).
    privacy.words: The same for words.
    privacy.scene: The same for things, people and gaze.
    privacy.pictures: The same for pictures.
  Models:
    profile: The set of [models](install.md#models). `auto` takes `small` below 5 GB of memory, and `laptop` from 8 cores and 12 GB.
    threads: Threads for each model.
    offline: Never download anything.
    models.detector: The voice activity detector, or `none` for one that needs no model.
    models.recogniser: The Whisper model for English.
    models.carefulRecogniser: A larger Whisper that reads doubtful English again, or `none`, as it is if you name `recogniser`.
    models.multilingualRecogniser: The Whisper model for other languages.
    models.voices: The source of Piper voices.
    models.kokoro: The source of Kokoro and its voices.
    models.embedder: The sentence embedder for English.
    models.reranker: Picks the sentence of an English document that answers a question, or `none`.
    models.multilingualEmbedder: The embedder for other languages.
    models.language: The embedded language model, as a GGUF file's path or `owner/name/file.gguf`.
    models.objects: The DETR object detector.
    models.appearance: The model that recognises taught things.
    models.visionLanguage: The SmolVLM that answers questions about pictures, or `none`.
    models.finder: The OWL-ViT that searches by name, or `none`.
    models.segmenter: The SAM 2 for masks, or `none`.
    models.faces: A folder of [face models](vision.md#recognise-people).
  Brain:
    brain.kind: The kind of [brain](brain.md).
    brain.server: A language model on a server, by `provider` or `url`. Set `images` if its model takes pictures.
    brain.speech: A [speech-to-speech model](brain.md#speech-to-speech-models).
    brain.script: The file of a scripted brain.
    brain.fallback: Whether the embedded model stands in for an unreachable server.
    brain.persona: Who the robot is, and how it talks.
    brain.prompt: Replaces parts of the code brain's prompt.
    brain.source: "`local` leaves `brain.server` unused."
    brain.temperature: The sampling temperature. `null` leaves it out of requests.
    brain.recall: Whether familiar requests skip the model.
    brain.gaze: Whether the robot uses where the person looks.
    brain.explains: Whether it announces its actions.
    brain.firstWords: Start speaking after this many words instead of a clause. Those words are not checked for false claims.
    brain.maxSentences: The most sentences in one reply.
    brain.retries: Further tries after a failure.
  Hearing and voice:
    hearing.understoodMs: The silence that ends a familiar request, 220 unless set.
    hearing.endOfTurnMs: The silence that ends a finished sentence, 380 unless set.
    hearing.unfinishedMs: The silence that ends any turn, 1300 unless set.
    hearing.confirmBelow: The recogniser's confidence below which the robot asks before moving.
    hearing.server: A [recogniser on a server](speech.md#speech-servers).
    hearing.source: "`local` leaves that server unused."
    voice.name: A Piper or Kokoro voice.
    voice.names: A voice for each language code.
    voice.speed: The pace, from 0.5 to 2.
    voice.server: A voice on a server.
    listening.to: "[Whom the robot answers](conversation.md#choose-whom-it-answers)."
    listening.names: The names that it answers to.
    listening.followUpMs: How long a follow-up needs no name or look.
    listening.muted: Hear nothing.
    listening.duplex: "`half` closes the microphone while the robot speaks."
    listening.gazeAt: Take the gaze at each word, or when the transcript is complete.
    audio.input: A microphone, as `default`, a name from `rapport devices` or an RTSP address.
    audio.output: A speaker, which silences the console.
    audio.channels: The microphone's number of channels.
    audio.channel: The channel to hear.
    audio.cancelEcho: Turn this off for a device that cancels its own echo.
  Cameras and eye trackers:
    cameras.name: One word, unique among cameras and trackers.
    cameras.source: A [device, file or address](vision.md#add-a-camera).
    cameras.mount: What the camera is fixed to.
    cameras.pose: Metres ahead, left and up; degrees left, up and clockwise.
    cameras.fieldDeg: The horizontal field of view, 65 unless set.
    cameras.lens: An OpenCV calibration, in place of `fieldDeg`.
    cameras.planeM: The height of the surface that things stand on.
    cameras.fps: The most frames a second.
    cameras.width: The most pixels across.
    cameras.audio: Hear through this source. Only one may have it.
    cameras.loop: Repeat a video.
    cameras.latencyMs: Delay that the camera does not report.
    cameras.depth: A second source of 16-bit millimetres, already aligned with the picture.
    trackers.name: Also the name of its scene camera.
    trackers.kind: The [eye tracker](gaze.md).
    trackers.source: Its address, or a recording's folder.
    trackers.fps: As for a camera.
    trackers.width: 640, or 1280 with markers.
    trackers.planeM: As for a camera.
    trackers.markers: "[Markers](gaze.md#locate-the-glasses)."
    trackers.mocap: Motion capture.
    trackers.audio: As for a camera.
    trackers.loop: Repeat a recording.
    trackers.rtspPort: The video port of Glasses 3.
    vision.detector: Your own [stage](vision.md#use-your-own-models) for finding objects.
    vision.segmenter: The same for masks.
    vision.captioner: The same for captions.
    vision.finder: The same for searches.
  Memory and social tools:
    memory.on: Whether the robot has a [memory](memory.md).
    memory.person: The robot's only user, who counts as identified and as agreeing to keep their talk. Leave it out where visitors come.
    memory.talk: Whether to keep the talk of those who agree.
    memory.talkDays: How long to keep it.
    memory.silenceMs: The silence that ends an encounter.
    memory.plans: Whether to learn requests that the model got right.
    greet: Whether to greet visitors. Left out, it goes with `toolbox`.
    toolbox: Gives any preset the [social tools](social.md).
    knowledge: Files and folders of [documents](knowledge.md) to answer from.
    rules: A file of [rules](social.md#rules).
    guide.post: The place to which a [guide](guiding.md) returns. Left out, it is where it stood.
    web.search: Another search service.
    web.weather: Another weather service.
    web.video: Another video service.
    web.place: The default place for the weather.
    web.units: The weather's units.
    web.timeoutMs: The time allowed for a request.
    mcp.servers: "[MCP servers](mcp.md#use-an-mcp-server) whose tools the robot gets."
    mcp.serve: Serve the robot's tools at `/mcp`.
  Teamwork and studies:
    team.task: A [shared task](teamwork.md), by name or file.
    team.intent: How the robot shows its next step.
    team.gate: "`false` narrates every progress report."
    team.unsureBelow: The confidence below which it says that it is unsure.
    team.patienceMs: How long you may be idle before a reminder.
    team.variant: The [planner](teamwork.md#choose-a-planner).
    team.planMs: How long the model has to plan. 0 never asks it.
    team.weights: The folder of a planner that you trained.
    team.serverModel: A fine-tuned planner's name on `brain.server`.
    team.offers: "`false`, or your own [offers](teamwork.md#offer-help)."
    team.seed: Seeds simulated faults and partners.
    arm.skills: "`workbench`, or a [skill file](arm.md#skill-files)."
    arm.hosts: Other machines that may be sent a skill's observations.
    arm.whenUnsure: What to do when a policy is unsure.
    desk.lines: Canned lines for the [desk](studies.md#the-experimenters-desk).
    desk.wizard: Start with the experimenter in control.
    desk.replies: Start by holding each reply.
    desk.transcripts: Start by holding each transcript.
  Robots:
    body: A [robot](robots.md) as `kind:address`, a map of `kind` and the keys below, or a list of two. Brackets name the kinds that take a key.
    tablet: The port of the page for a robot's tablet, or `false`.
    body.name: One word, for messages.
    body.places: Named places for the base.
    body.positions: Named directions for the head.
    body.address (naoqi): A host, `tcp://…` or `tcps://…`.
    body.user (naoqi): The login.
    body.passwordEnv (naoqi): The variable with the password.
    body.fingerprint (naoqi): The SHA-256 of the robot's certificate.
    body.voice (naoqi): Rapport's voice, or the robot's own.
    body.microphone (naoqi): Hear through the robot.
    body.listenPort (naoqi): Where the robot sends its sound. 0 takes any port.
    body.cameras (naoqi): The cameras to open.
    body.width (naoqi): Their width in pixels.
    body.fps (naoqi): Their frame rate.
    body.gestures (naoqi, reachy): Gesture while speaking.
    body.base (naoqi): "`false` keeps the robot in place."
    body.navigation (naoqi): Let Pepper's planner drive.
    body.animations (naoqi): A behaviour's path for each animation name.
    body.tools (naoqi): Methods to offer as tools.
    body.events (naoqi): ALMemory keys to publish as `event.received`.
    body.address (ros1, reachy): The ROS master or Reachy's daemon, if it is not on this machine.
    body.host (ros1): The address on which Rapport listens.
    body.types (ros1): Message definitions by type name, for those not in `ROS_PACKAGE_PATH`.
    body.address (ros2): The rosbridge server.
    body.rosapi (ros2): The rosapi node, if it is not found.
    body.base (ros1, ros2): The wheels, or `false`.
    body.head (ros1, ros2): The head's controller.
    body.arms (ros1, ros2): Arm controllers, by their names in a skill file.
    body.jointStates (ros1, ros2): Where joints are read.
    body.cameras (ros1, ros2): Image topics.
    body.microphone (ros1, ros2): An `audio_common_msgs` topic, in wave format.
    body.speaker (ros1, ros2): The same for output.
    body.cancelsEcho (ros1, ros2): Keep listening while the robot speaks.
    body.battery (ros1, ros2): A topic, or `false`.
    body.map (ros1, ros2): A topic, or `false`.
    body.humans (ros1, ros2): Publish people as ROS4HRI topics.
    body.tools (ros1, ros2): Topics, services and actions to offer as tools.
    body.events (ros1, ros2): Topics to publish as `event.received`.
    body.address (pi): The folder of PWM chips.
    body.pan (pi): The pan servo, on GPIO 18 unless set, or `false`.
    body.tilt (pi): The tilt servo.
    body.speedDps (pi): Degrees a second.
    body.heightM (pi): The camera's height.
    body.camera (pi): The Pi camera, or `false`.
    body.calibration (pi, so101): The servos' calibration file.
    body.address (so101): The serial port.
    body.arm (so101): Its name in the skill file.
    body.head (so101): Swing the arm to look around.
    body.gripForce (so101): The share of the gripper's strength to use.
    body.heightM (reachy): The height of its eyes.
    body.releaseMedia (reachy): Take the camera and sound from the daemon.
    body.address (browser, remote): Where to listen for the device.

commandsIntro: |
  The manual writes `rapport ARGS`. In a clone that is `npm run -s rapport -- ARGS`, and in an [installed project](install.md) it is `npx rapport ARGS`.

  Add `--help` to a command to see what its options mean. `--json` prints one JSON object a line, and `--config FILE` names the [settings](configuration.md). The exit status is 0 for success, 1 for a failed check and 2 for bad input.
