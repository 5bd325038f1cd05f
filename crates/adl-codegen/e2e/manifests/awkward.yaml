# Valid, and hard on a generator. run.py appends `language` to `spec`.
apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata:
  name: 3-awkward-agent-with-a-name-that-goes-on-for-longer-than-most
  description: "\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\"
  version: 0.0.1
  author:
    name: "\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\"
  license: MIT
  tags: ["\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\"]
spec:
  capabilities:
    streaming: true
    pushNotifications: false
    stateTransitionHistory: false
  documentation:
    pages:
      - title: "\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\"
        path: docs/odd page.md
  examples:
    - title: "\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\"
      description: "\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\"
  agent:
    provider: ollama
    model: odd/model:7b-"q4"
    systemPrompt: "\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\"
    temperature: 1.25
  artifacts:
    enabled: true
  config:
    type:
      func: "\"double\" 'single' `tick` */ # ${…} $5 {{.Name}} %s \"# \\ \\n a,b=c 🌊\nsecond line \\"
      match: true
      class: -3
      self: 1.0e-7
      dashed-key: ""
      2fa: false
      list: ["\"double\" 'single' `tick` */ # ${…} $5 {{.Name}} %s \"# \\ \\n a,b=c 🌊\nsecond line \\", 1, null]
      map:
        "\"double\" 'single' `tick` */ # ${…} $5 {{.Name}} %s \"# \\ \\n a,b=c 🌊\nsecond line \\": "\"double\" 'single' `tick` */ # ${…} $5 {{.Name}} %s \"# \\ \\n a,b=c 🌊\nsecond line \\"
      nothing: null
    dashed-section:
      aVeryLongSettingNameThatPushesEveryLineThatHoldsItPastTheWidthOfAnyFormatter: 9007199254740991
    empty: {}
  services:
    match:
      type: service
      interface: Matcher
      factory: NewMatcher
      description: "\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\"
    dashed-service:
      type: client
      interface: dashed_client
      factory: make_dashed_client
      description: "\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\"
    a_service_with_a_very_long_name_that_makes_each_signature_wrap:
      type: repository
      interface: AServiceWithAVeryLongNameThatMakesEachSignatureWrap
      factory: NewAServiceWithAVeryLongNameThatMakesEachSignatureWrap
      description: ""
  tools:
    - id: type
      name: type
      description: "\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\"
      tags: ["\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\"]
      inject: [config.type, match]
      schema:
        type: object
        description: "\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\"
        properties:
          type: { type: string, description: "\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\" }
          match: { type: integer }
          func: { type: boolean }
          class: { type: number }
          self: { type: string }
          Self: { type: string }
          crate: { type: string }
          constructor: { type: string }
          user-id: { type: string }
          user_id: { type: string }
          userId: { type: string }
          2nd: { type: string }
          "-": { type: string }
          a,b: { type: string }
          🌊: { type: string }
          "\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\":
            type: string
            default: "\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\"
        required: [type, user-id, 🌊]
    - id: func
      name: dashed-name
      description: "\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\"
      tags: [odd]
      schema:
        type: object
        additionalProperties: false
        definitions:
          node:
            type: object
            properties:
              next: { $ref: "#/definitions/node" }
        properties:
          choice:
            type: string
            enum: [type, a-b, a_b, "", "1", "\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\"]
          none: { enum: [] }
          separator: { enum: ["a\u2028b"] }
          password: { type: string, pattern: '^(?=.*\d)[a-z\d\-]+$' }
          mixed: { enum: [1, two, null] }
          nullable: { type: [string, "null"] }
          either:
            oneOf: [{ type: string }, { type: integer }]
          anything: {}
          always: true
          chain: { $ref: "#/definitions/node" }
          bare_list: { type: array }
          bare_object: { type: object }
          grid:
            type: array
            items: { type: array, items: { type: number, maximum: 1.5 } }
          by_name:
            type: object
            additionalProperties:
              type: object
              properties:
                class: { type: string, description: "\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\" }
          outer:
            type: object
            properties:
              inner:
                type: object
                properties:
                  type: { type: array, items: { type: string, enum: [x, "y"] } }
                required: [type]
          outer_inner:
            type: object
            properties:
              code: { type: string, pattern: '^\d+"`$' }
        required: [choice, outer]
    - id: create_artifact
      name: create_artifact
      description: Takes the place of the runtime's own
      tags: [odd]
      schema:
        type: object
    - id: class
      name: class
      description: "\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\"
      tags: [odd]
      schema:
        type: object
    - id: match
      name: match
      description: "*/"
      tags: [odd]
      inject: [logger, config]
      schema:
        type: object
        properties: {}
    - id: a_tool_with_a_very_long_name_that_makes_each_signature_wrap_over
      name: a_tool_with_a_very_long_name_that_makes_each_signature_wrap_over
      description: A description without a line break that goes on and on, well past the width at which any formatter would want to wrap it, and then goes on for a little longer still
      tags: [odd]
      inject: [logger, config, config.type, a_service_with_a_very_long_name_that_makes_each_signature_wrap]
      schema:
        type: object
        properties:
          a_property_with_a_very_long_name_that_pushes_its_field_past_the_width_of_any_formatter:
            type: array
            items:
              type: object
              properties:
                another_property_with_a_very_long_name_inside_the_first: { type: integer }
  skills:
    - id: odd-skill_1
      bare: true
      name: odd-skill
      description: "\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\"
      tags: ["\"double\" 'single' `tick` ``` */ /* // # ${HOME} {{.Name}} {% x %} %s {0} \"# \\ \\n \\u0041 <b>&amp; 🌊 é\nsecond line\twith a tab \\"]
  server:
    port: 65535
    debug: true
