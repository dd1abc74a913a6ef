import { execFile } from "node:child_process";
import { mkdtempDisposableSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const DECLARED = /^(?:export )?(?:declare )?(?:interface|type|class|function|const) (\w+)/;
const IMPORTED = /^(?:import|export) (?:type )?\{([^}]*)\} from "(\.[^"]+)\.ts"/;
const MEMBER = /^(?:readonly )?(\w+)/;
const FLAGS =
  "--ignoreConfig --declaration --emitDeclarationOnly --removeComments --noCheck --module nodenext --target esnext --strict --types node";

/** The compiler starts each top-level statement in the first column. */
const statementsOf = (file: string): string[] =>
  readFileSync(file, "utf8")
    .trim()
    .split(/\n(?=[a-z])/);
const namesIn = (list: string): string[] =>
  list.split(",").flatMap((name) => name.replace("type ", "").trim() || []);

/** The compiler indents each member of an interface or a class by four spaces. */
const ownMembers = (statement: string): string[] =>
  statement
    .replace(/\n}\s*$/, "")
    .split(/\n {4}(?=\w)/)
    .slice(1);

const oneLine = (text: string): string =>
  text.replace(/^(export )?(declare )?|import\("[^"]+"\)\.|;\s*$/g, "").replace(/\s+/g, " ");

interface Declaration {
  file: string;
  statement: string;
}

/** Follows imports to where a name is declared. It finds nothing for a name from another package. */
function find(file: string, name: string): Declaration | undefined {
  for (const statement of statementsOf(file)) {
    if (DECLARED.exec(statement)?.[1] === name) return { file, statement };
    const [, list = "", path] = IMPORTED.exec(statement) ?? [];
    if (namesIn(list).includes(name)) return find(join(dirname(file), `${path}.d.ts`), name);
  }
  return undefined;
}

const nameOf = (member: string): string => MEMBER.exec(member)?.[1] ?? "";

/** With those that it inherits, whole or through `Pick`. */
function membersOf({ file, statement }: Declaration): string[] {
  const [, picks, parent = "", keys = ""] =
    / extends (Pick<)?(\w+)([^{]*)\{/.exec(statement.split("\n")[0] ?? "") ?? [];
  const inherited = parent ? find(file, parent) : undefined;
  const taken = inherited ? membersOf(inherited) : [];
  return [
    ...taken.filter((member) => !picks || keys.includes(`"${nameOf(member)}"`)),
    ...ownMembers(statement),
  ];
}

/** A line for each name that the library exports, and for each of its members that is documented. */
export async function exportedNames(
  isDocumented: (type: string, member: string) => boolean,
): Promise<string[]> {
  using folder = mkdtempDisposableSync(join(tmpdir(), "rapport-declarations-"));
  const tsc = join(ROOT, "node_modules", "typescript", "bin", "tsc");
  const args = [tsc, ...FLAGS.split(" "), "--outDir", folder.path, "src/index.ts"];
  await promisify(execFile)(process.execPath, args, { cwd: ROOT });
  const index = join(folder.path, "index.d.ts");
  const exported = statementsOf(index).flatMap((line) => namesIn(/\{([^}]*)\}/.exec(line)?.[1] ?? ""));
  return exported.flatMap((name) => {
    const found = find(index, name);
    // Topics and settings have lists of their own.
    if (!found || ["Topics", "Settings", "Change", "RobotSettings"].includes(name)) return name;
    const text = oneLine(found.statement);
    if (!/^(interface|class) /.test(text)) return text.replace(/^\w+ /, "");
    const members = membersOf(found).filter((member) => isDocumented(name, nameOf(member)));
    return [name, ...members.map((member) => `${name}.${oneLine(member).replace(/^readonly /, "")}`)];
  });
}
