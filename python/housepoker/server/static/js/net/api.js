/** Calls the server. A refusal is thrown as an Error whose message is fit to show. */
export async function api(method, path, body) {
  const json = body && {
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api${path}`, { method, ...json }).catch(() => {
    throw new Error("the casino cannot be reached");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  throw new Error(answer?.error?.message ?? `the server answered ${response.status}`);
}

export const get = (path) => api("GET", path);
export const post = (path, body = {}) => api("POST", path, body);

export function randomHex(bytes) {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return [...random].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
