"""The hosts that tests/protocols' clients need, over the JavaScript API of a page."""

import json

_SCRIPT = """() => {
  // The API gives GTP's replies without their framing, so the raw text is taken from the worker's messages.
  const post = Worker.prototype.postMessage;
  let latest;
  Worker.prototype.postMessage = function (message, transfer) {
    if (message.params?.name === "gtp") {
      const call = latest;
      const record = ({ data }) =>
        data.id === message.id && "event" in data && call.items.push(JSON.parse(data.event));
      this.addEventListener("message", record);
    }
    post.call(this, message, transfer);
  };
  window.calls = [];
  window.begin = (kind, json) => {
    const call = (latest = { items: [], isDone: false, controller: new AbortController() });
    const [request, { signal }] = [JSON.parse(json), call.controller];
    const run = async () => {
      if (kind === "gtp") return engine.gtp(request, { signal });
      for await (const reply of engine.analyze(request, { signal })) call.items.push(reply);
    };
    const refused = ({ name, id, field, message }) =>
      name === "QueryError" && call.items.push({ id, field, error: message });
    run().catch(refused).finally(() => (call.isDone = true));
    return calls.push(call) - 1;
  };
}"""


def install(page):
    page.evaluate(_SCRIPT)


class BrowserHost:
    def __init__(self, page, kind):
        self._page, self._kind = page, kind

    def post(self, request):
        return _Pending(self._page, self._page.evaluate("(args) => begin(...args)", [self._kind, json.dumps(request)]))


class _Pending:
    def __init__(self, page, number):
        self._ask = lambda expression: page.evaluate(f"calls[{number}].{expression}")

    def replies(self):
        return self._ask("items")

    def text(self):
        return self._ask("items.join('')")

    def is_done(self):
        return self._ask("isDone")

    def cancel(self):
        self._ask("controller.abort()")
