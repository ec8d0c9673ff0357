// A developer's own keys and settings must never reach a test, or it could call a real service.
const OUTSIDE = /(_API_KEY|_BASE_URL|_API_BASE|_PROXY)$|^(URATORI_(?!TEST_)|LANGSMITH_|LANGCHAIN_|SEARXNG_|OLLAMA_)/i;

for (const name of Object.keys(process.env)) {
  if (OUTSIDE.test(name)) delete process.env[name];
}

// Nor may a test download a model. Those that want encoders ask for them: see encoders.ts.
process.env.URATORI_ENCODERS = "off";
