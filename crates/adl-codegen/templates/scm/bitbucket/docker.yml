# Earlier runtimes refuse parts of BuildKit.
runtime:
  cloud:
    version: "3"
services: [docker]
