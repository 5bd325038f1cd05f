// Lends the official JavaScript A2A client to clients_sdks.py.
// Usage: clients_relay.cjs URL BINDING. Each line of input is [id, method, params].
const readline = require("node:readline");
const types = require("@a2a-js/sdk");
const { ClientFactory, JsonRpcTransportFactory, RestTransportFactory } = require("@a2a-js/sdk/client");

const [url, binding] = process.argv.slice(2);
const print = (line) => console.log(JSON.stringify(line));
const sent = { toJSON: (task) => ({ task: types.Task.toJSON(task) }) };
const METHODS = {
  SendMessage: ["sendMessage", types.SendMessageRequest, sent],
  SendStreamingMessage: ["sendMessageStream", types.SendMessageRequest, types.StreamResponse],
  SubscribeToTask: ["resubscribeTask", types.SubscribeToTaskRequest, types.StreamResponse],
  GetTask: ["getTask", types.GetTaskRequest, types.Task],
  ListTasks: ["listTasks", types.ListTasksRequest, types.ListTasksResponse],
  CancelTask: ["cancelTask", types.CancelTaskRequest, types.Task],
};

function fetchImpl(address, options) {
  print({ path: new URL(address).pathname });
  return fetch(address, options);
}

const Transport = binding === "JSONRPC" ? JsonRpcTransportFactory : RestTransportFactory;
const client = new ClientFactory({ transports: [new Transport({ fetchImpl })] }).createFromUrl(url);

readline.createInterface({ input: process.stdin }).on("line", async (line) => {
  const [id, method, params] = JSON.parse(line);
  const [name, request, response] = METHODS[method];
  try {
    const outcome = (await client)[name](request.fromJSON(params));
    for await (const result of Symbol.asyncIterator in outcome ? outcome : [outcome]) {
      print({ id, result: response.toJSON(result) });
    }
    print({ id });
  } catch (error) {
    print({ id, error: [error.name, error.message] });
  }
});
