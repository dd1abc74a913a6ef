import { execFileSync } from "node:child_process";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createDefinitions } from "../../src/bodies/ros1/definitions.ts";
import { STANDARD_TYPES } from "../../src/bodies/ros1/standard-types.ts";
import { callApi } from "../../src/bodies/ros1/xmlrpc.ts";
import { startBody } from "../support/bodies.ts";
import { behavesAsRos, findings, TOOLS } from "./ros/contract.ts";
import { freePort, lacksRos, PYTHON, startRos1 } from "./ros/master.ts";
import { soon, succeeded } from "./ros/stand-in.ts";

const types = { "actionlib/Test": "int32 goal\n---\nint32 result\n---\nint32 feedback" };
const CHECKSUMS = `
import json, sys, genpy.message as m
print(json.dumps([(m.get_service_class(t) if "srv" in t else m.get_message_class(t))._md5sum for t in sys.argv[1:]]))`;

describe.skipIf(lacksRos())("ROS 1, on Debian's rosmaster, rospy and actionlib", () => {
  let robot: Awaited<ReturnType<typeof startRos1>>;
  beforeAll(async () => {
    robot = await startRos1();
  });
  afterAll(() => robot?.stop());

  behavesAsRos(() => robot, { types });

  test("our types have the checksums of Debian's", async () => {
    const packaged = [...STANDARD_TYPES.keys()].filter(
      (type) => !/^(hri|control|audio_common)_msgs/.test(type),
    );
    const names = [...packaged, "move_base_msgs/MoveBaseActionGoal"];
    const { message, service } = createDefinitions({}, "");
    const theirs = JSON.parse(execFileSync(PYTHON, ["-c", CHECKSUMS, ...names], { encoding: "utf8" }));
    const ours = await Promise.all(
      names.map((type) => (type.includes("srv") ? service(type) : message(type))),
    );
    expect(ours.map(({ md5 }) => md5)).toEqual(theirs);
  });

  test("a service of a type that only the settings describe is called", async () => {
    const { run } = await startBody({
      ...robot.link,
      kind: "ros1",
      base: false,
      types: { "roscpp/GetLoggers": "---\nLogger[] loggers", "roscpp/Logger": "string name\nstring level" },
      tools: [{ name: "loggers", description: "List the logs", service: "/robot/get_loggers", claims: [] }],
    });
    expect(await run("loggers")).toMatchObject({
      value: { loggers: expect.arrayContaining([{ name: "rospy", level: "INFO" }]) },
    });
  });

  test("a face and its gaze are frames of tf, and nothing of ours stays registered", async () => {
    await robot.truth({ listen: ["/tf"] });
    const { timeline, session } = await startBody({ ...robot.link, humans: true });
    const facing = { origin: { x: 3, y: 2, z: 1.6 }, direction: { x: 1, y: 0, z: 0 } };
    const person = {
      id: "a",
      distanceM: 2,
      bearingRad: 0,
      head: { yawRad: 0, pitchRad: 0 },
      lookingMs: 0,
      facing,
    };
    const frames = async () => {
      timeline.publish("people.seen", {
        camera: "eye",
        width: 4,
        height: 4,
        people: [{ ...person, box: [0, 0, 1, 1] }],
      });
      return (await robot.truth()).heard["/tf"]?.at(-1);
    };
    await soon(frames).toMatchObject({
      transforms: [
        {
          header: { frame_id: "map" },
          child_frame_id: "face_a",
          transform: { translation: facing.origin, rotation: { w: 1 } },
        },
        { child_frame_id: "gaze_a", transform: { rotation: { x: -0.5, y: 0.5, z: -0.5, w: 0.5 } } },
      ],
    });
    await session.stop();
    expect(JSON.stringify(await callApi(robot.link.address, "getSystemState", ["/test"]))).not.toContain(
      "/rapport_",
    );
  });

  test("the doctor names an absent master, a node that cannot be reached, and types that do not fit", async () => {
    const nowhere = `http://127.0.0.1:${await freePort()}`;
    expect(await findings({ kind: "ros1", address: nowhere })).toEqual({
      connection: expect.stringMatching(/^failed.*Start roscore/),
    });
    await callApi(robot.link.address, "registerPublisher", [
      "/gone",
      "/rear/image",
      "sensor_msgs/Image",
      nowhere,
    ]);
    const [honk, lamp, lift] = TOOLS;
    expect(
      await findings({
        ...robot.link,
        base: { navigation: false },
        cameras: [{ name: "rear", topic: "/rear/image" }],
        tools: [{ ...honk, with: { date: "{hz}" } }, lamp, lift],
        types: { "std_srvs/SetBool": "int32 data\n---", "geometry_msgs/Twist": "float64 speed" },
      }),
    ).toMatchObject({
      velocity: expect.stringMatching(
        /^failed: \/robot takes a geometry_msgs\/Twist on \/cmd_vel whose fields/,
      ),
      "camera rear": expect.stringMatching(/^failed.*ECONNREFUSED.*ROS_IP/),
      "tool honk": expect.stringMatching(/^failed.*no field date.*Did you mean "data"/),
      "tool lamp": expect.stringMatching(/^failed.*std_srvs\/SetBool are not those/),
      "tool lift": expect.stringMatching(/^failed: The fields of actionlib\/Test are not known/),
    });
  });

  test("a stall of this program is not blamed on the master", async () => {
    const answer = callApi(robot.link.address, "getUri", ["/test"]);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3200);
    expect((await answer).value).toBe(`${robot.link.address}/`);
  });

  test("it finds a robot again whose master has restarted", async () => {
    const { timeline, run } = await startBody(robot.link);
    const status = () => timeline.latest("bodies.changed")?.data.bodies[0]?.status;
    await robot.stop();
    await soon(status).toBe("lost");
    robot = await startRos1(robot.port);
    await soon(status).toBe("live");
    expect(await run("move", { direction: "forward", distanceM: 0.1 })).toMatchObject(succeeded);
  });
});
