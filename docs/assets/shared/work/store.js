// The browser's storage, which may be blocked or full.

/** @param {"localStorage" | "sessionStorage"} kind */
export function store(kind) {
  return {
    /** @type {() => Record<string, string>} nothing if storage is blocked */
    all: () => orElse(() => window[kind], {}),
    /** @type {(key: string) => any} its JSON, or nothing if that is absent or damaged */
    get: (key) => orElse(() => JSON.parse(window[kind][key]), undefined),
    /** @type {(key: string, text: string) => boolean} whether it was stored */
    put: (key, text) => orElse(() => window[kind].setItem(key, text) ?? true, false),
  };
}

/** @type {(attempt: () => any, fallback: unknown) => any} */
function orElse(attempt, fallback) {
  try {
    return attempt();
  } catch {
    return fallback;
  }
}
