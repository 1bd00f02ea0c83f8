// Talking to the server.

export class Refusal extends Error {
  constructor({ error, violations = [] }) {
    super(error);
    this.violations = violations;
  }
}

export async function ask(path, body, method = body ? "POST" : "GET") {
  let response;
  try {
    const headers = body && { "Content-Type": "application/json" };
    response = await fetch(`/api/${path}`, { method, headers, body: body && JSON.stringify(body) });
  } catch {
    throw new Refusal({
      error: "the server doesn't answer. Your work is kept in this browser; run rdsolve serve again",
    });
  }
  const unreadable = { error: `the server refused: ${response.status} ${response.statusText}` };
  const reply = await response.json().catch(() => unreadable);
  if (!response.ok || reply === unreadable) throw new Refusal(reply);
  return reply;
}
