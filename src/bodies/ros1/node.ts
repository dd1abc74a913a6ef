import { randomBytes } from "node:crypto";
import { once, setMaxListeners } from "node:events";
import { createServer, type Socket } from "node:net";
import type { Clock } from "../../core/clock.ts";
import { messageOf } from "../../core/errors.ts";
import { listen } from "../../io/listen.ts";
import { Trouble } from "../kit/trouble.ts";
import type { Graph, Open } from "../ros/graph.ts";
import { openAction } from "./actionlib.ts";
import { createDefinitions } from "./definitions.ts";
import { encoderOf } from "./encode.ts";
import { listOf, mapOf, type Peer } from "./peer.ts";
import { createPublications } from "./publications.ts";
import { callService, describeService } from "./services.ts";
import { masterUrl, type Ros1Settings } from "./settings.ts";
import { createSubscriptions } from "./subscriptions.ts";
import { callApi, createApi, type Value } from "./xmlrpc.ts";

const MASTER_MS = 1000;
const GOODBYE_MS = 500;
const OURS = /^\/rapport_[\da-f]{8}$/;

type NodeSettings = Pick<Ros1Settings, "address" | "host" | "types">;

async function findMaster({ address }: NodeSettings, name: string) {
  const given = address ?? (process.env.ROS_MASTER_URI || "localhost");
  const url = masterUrl(given);
  if (!url)
    throw new Trouble("ROS_MASTER_URI is not an address.", "Set it to one such as http://robot.local:11311.");
  const { value, from } = await callApi(url.href, "getPid", [name]).catch(({ message }) => {
    throw new Trouble(
      `No ROS master answers at ${url.host} (${message}).`,
      "Start roscore on the robot, and check that this computer is on the same network.",
    );
  });
  return { url, from, pid: value };
}

async function openNode(settings: NodeSettings, name: string, clock: Clock): Promise<Graph> {
  const { url, from, pid } = await findMaster(settings, name);
  const host = settings.host ?? (process.env.ROS_HOSTNAME || process.env.ROS_IP || from);
  const ending = new AbortController();
  const closed = ending.signal;
  setMaxListeners(0, closed);
  let [api, port] = ["", 0];
  /** The calls that will undo our registrations, each as its method and its topic. */
  const owed = new Set<string>();
  let registering: Promise<unknown> = Promise.resolve();
  const master = async (method: string, ...params: Value[]) =>
    (await callApi(url.href, method, [name, ...params])).value;
  const peer: Peer = {
    name,
    host,
    clock,
    closed,
    master,
    definitions: createDefinitions(settings.types),
    register(method, ...params) {
      const answer = registering.then(() => {
        closed.throwIfAborted();
        const entry = `${method.replace(/^(un)?/, "un")} ${params[0]}`;
        if (method.startsWith("un")) owed.delete(entry);
        else owed.add(entry);
        return master(method, ...params, api);
      });
      // A topic that the master does not know of would stay silent for ever.
      registering = answer.catch((error) => drop(`The ROS master failed to answer (${messageOf(error)}).`));
      return answer;
    },
  };
  const [publications, subscriptions] = [createPublications(peer), createSubscriptions(peer)];

  const sockets = new Set<Socket>();
  const streams = createServer((socket) => {
    sockets.add(socket.on("error", () => {}).on("close", () => sockets.delete(socket)));
    publications.accept(socket).catch(() => socket.destroy());
  });
  const calls = createApi({
    getPid: () => process.pid,
    getMasterUri: () => url.href,
    getBusInfo: () => [],
    getBusStats: () => [[], [], []],
    getPublications: publications.list,
    getSubscriptions: subscriptions.list,
    paramUpdate: () => 0,
    requestTopic: () => ["TCPROS", host, port],
    publisherUpdate(_, topic, apis) {
      subscriptions.update(String(topic), apis);
      return 0;
    },
    shutdown(by) {
      setImmediate(drop, `${by} shut our node down.`);
      return 0;
    },
  });

  function release(): void {
    for (const socket of sockets) socket.destroy();
    streams.close();
    calls.close().closeAllConnections();
  }

  function drop(reason: string): void {
    if (closed.aborted) return;
    ending.abort(new Error(reason));
    release();
  }

  /** A master that has restarted knows nothing of us. */
  async function watchMaster(): Promise<void> {
    do await clock.sleep(MASTER_MS, closed);
    while ((await master("getPid")) === pid);
    drop("The ROS master has restarted.");
  }

  try {
    const remedy = "Correct `host`, ROS_HOSTNAME or ROS_IP.";
    port = await listen(streams, 0, host, remedy);
    api = `http://${host.includes(":") ? `[${host}]` : host}:${await listen(calls, 0, host, remedy)}/`;
  } catch (error) {
    release();
    throw error;
  }
  watchMaster().catch((error) =>
    drop(`The ROS master at ${url.host} has stopped answering (${messageOf(error)}).`),
  );

  /** The nodes that publish, subscribe to and serve each name. Ours, which may be of a crashed session, are left out. */
  async function state(): Promise<Map<string, string[]>[]> {
    return listOf(await master("getSystemState")).map((table) => {
      const rows = [...mapOf(table)].map(
        ([key, nodes]) =>
          [
            key,
            listOf(nodes)
              .map(String)
              .filter((node) => !OURS.test(node)),
          ] as const,
      );
      return new Map(rows.filter(([, nodes]) => nodes.length > 0));
    });
  }

  async function topics(): Promise<Map<string, string>> {
    const [[published, subscribed], types] = await Promise.all([state(), master("getTopicTypes")]);
    const used = [...mapOf(types)].filter(([topic]) => published?.has(topic) || subscribed?.has(topic));
    return new Map(used.map(([topic, type]) => [topic, String(type)]));
  }

  /** The master has the last publisher's type, and keeps nodes that have crashed, so each subscriber is asked. */
  async function wantedOn(topic: string): Promise<string | undefined> {
    async function ask(node: string): Promise<string> {
      const { value } = await callApi(String(await master("lookupNode", node)), "getSubscriptions", [name]);
      return String(mapOf(value).get(topic) ?? "*");
    }
    const nodes = (await state())[1]?.get(topic);
    if (!nodes) return undefined;
    const answers = nodes.map(ask);
    await Promise.any(answers).catch(({ errors }: AggregateError) => {
      throw new Trouble(
        `${nodes[0]}, which subscribes to ${topic}, does not answer (${messageOf(errors[0])}).`,
        "Start it again, and set ROS_IP on the robot to an address that this machine can reach.",
      );
    });
    // A recorder takes any type.
    const stated = answers.map(async (type) => ((await type) === "*" ? Promise.reject(type) : type));
    return Promise.any(stated).catch(async () => (await topics()).get(topic));
  }

  return {
    version: 1,
    about: `The ROS master answers at ${url.host}, and this machine is ${host} to its nodes.`,
    closed,
    topics,
    services: async () => [...((await state())[2]?.keys() ?? [])],
    async actions() {
      const goals = [...(await topics())].filter(
        ([topic, type]) => topic.endsWith("/goal") && type.endsWith("ActionGoal"),
      );
      return new Map(
        goals.map(([topic, type]) => [topic.replace(/\/goal$/, ""), type.replace(/ActionGoal$/, "")]),
      );
    },
    wantedOn,
    subscribe: subscriptions.subscribe,
    advertise: publications.advertise,
    call: (service, request, signal) => callService(peer, service, request, signal),
    action: (action, type) => openAction(peer, { ...publications, ...subscriptions }, action, type),
    async rehearse(kind, target, type, message) {
      const { request } =
        kind === "service"
          ? await describeService(peer, target)
          : { request: await peer.definitions.message(kind === "action" ? `${type}Goal` : type) };
      encoderOf(request)(message);
    },
    async close() {
      if (closed.aborted) return;
      ending.abort(new Error("The connection is closed."));
      // A subscriber that is told of our leaving may drop what it has not read, and the last message may be a stop.
      const signal = AbortSignal.timeout(GOODBYE_MS);
      await Promise.allSettled([...sockets].map((socket) => once(socket.end(), "close", { signal })));
      await registering;
      try {
        for (const [method = "", topic = ""] of [...owed].map((entry) => entry.split(" ")))
          await master(method, topic, api);
      } catch {
        // A master that is gone has nothing to forget.
      }
      release();
    },
    drop,
  };
}

/** Each connection has the same name, so that the master replaces what a lost one had registered. */
export function nodeOf(settings: NodeSettings): Open {
  const name = `/rapport_${randomBytes(4).toString("hex")}`;
  return (clock) => openNode(settings, name, clock);
}
