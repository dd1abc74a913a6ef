/** The smallest SmolVLM, which the tests use. */
export const TEST_VLM = "HuggingFaceTB/SmolVLM-256M-Instruct";
