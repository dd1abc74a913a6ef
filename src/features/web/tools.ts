import type { Finding } from "../../contracts/body.ts";
import type { Language } from "../../contracts/language.ts";
import type { Tool } from "../../core/tool.ts";
import type { Config } from "../../setup/config.ts";
import { hasToolbox } from "../../setup/presets.ts";
import { maySendWords } from "../../setup/privacy.ts";
import { searchTool } from "./search.ts";
import type { Service, ServiceName } from "./service.ts";
import { keyOf, SERVICES, WEB_TOOLS } from "./settings.ts";
import { videoTool } from "./video.ts";
import { weatherTool } from "./weather.ts";

/** Why a service's tool is not offered, if it is not. */
function lackOf(config: Config, name: ServiceName): { why: string; remedy: string } | undefined {
  const { url, keyEnv } = config.web[name];
  const key = keyOf({ keyEnv });
  if (!hasToolbox(config))
    return { why: "the toolbox is off", remedy: "Set toolbox to true, or use the social preset." };
  if (!key) return { why: `${keyEnv} is not set`, remedy: `Put ${keyEnv}=… in .env, or in the environment.` };
  if (/[^!-~]/.test(key))
    return { why: `${keyEnv} holds a space or a sign that no key has`, remedy: "Copy the key again." };
  if (maySendWords(config, url)) return undefined;
  return {
    why: "privacy.words is false",
    remedy: `Set it to true, to let requests go to ${new URL(url).host}.`,
  };
}

/** The web tools that this configuration offers. `now` gives it as it is while running. */
export function webTools(config: Config, language: () => Language, now = (): Config => config): Tool[] {
  const { web } = config;
  const makers = { search: searchTool, video: videoTool, weather: (one: Service) => weatherTool(one, web) };
  return SERVICES.filter((name) => !lackOf(config, name)).map((name) =>
    makers[name]({
      name,
      language,
      url: web[name].url,
      key: keyOf(web[name]),
      timeoutMs: web.timeoutMs,
      isAllowed: () => maySendWords(now(), web[name].url),
    }),
  );
}

/** It asks no service, since each request is paid for. Without the toolbox, it speaks only of keys that are set. */
export function diagnoseWeb(config: Config): Finding[] {
  return SERVICES.filter((name) => hasToolbox(config) || keyOf(config.web[name])).map((name) => {
    const [check, lack, { url, keyEnv }] = [WEB_TOOLS[name], lackOf(config, name), config.web[name]];
    return lack
      ? { check, status: "warning", detail: `not offered, since ${lack.why}`, remedy: lack.remedy }
      : { check, status: "ok", detail: `asks ${new URL(url).host} with ${keyEnv}, which was not tried` };
  });
}
