# pnpm wants a decision on each dependency's install script. This one only prints advice.
allowBuilds:
  protobufjs: false
