import { prepareTestModels } from "./prepare-models.ts";

process.stdout.write(`${await prepareTestModels()}\n`);
