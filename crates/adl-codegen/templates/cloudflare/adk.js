// Stands in for @inference-gateway/adk, which cannot load in a Worker. wrangler.toml has the alias.
// Importing any other value from that package fails the build.

export function createTool({ name, description, parameters, execute }) {
  return { name, description, parameters, execute };
}

export function createTask({ id, contextId, messages = [] }) {
  const timestamp = new Date().toISOString();
  const state = 'TASK_STATE_SUBMITTED';
  const status = { state, timestamp };
  return { id, contextId, state, status, messages, artifacts: [], createdAt: timestamp, updatedAt: timestamp };
}

export function createToolContext({ task, agentName = '', state = {}, ...rest }) {
  return { ...rest, task, taskId: task.id, contextId: task.contextId, agentName, state };
}
