- run: npm install --global @inference-gateway/cli@0.205.3
- name: Run Infer
  env:
    INFER_AGENT_MODEL: ${{ vars.INFER_MODEL }}
    ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
    CLOUDFLARE_API_KEY: ${{ secrets.CLOUDFLARE_API_KEY }}
    COHERE_API_KEY: ${{ secrets.COHERE_API_KEY }}
    DEEPSEEK_API_KEY: ${{ secrets.DEEPSEEK_API_KEY }}
    GOOGLE_API_KEY: ${{ secrets.GOOGLE_API_KEY }}
    GROQ_API_KEY: ${{ secrets.GROQ_API_KEY }}
    MISTRAL_API_KEY: ${{ secrets.MISTRAL_API_KEY }}
    OLLAMA_CLOUD_API_KEY: ${{ secrets.OLLAMA_CLOUD_API_KEY }}
    OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
    # Nobody is there to approve an edit.
    INFER_TOOLS_WRITE_REQUIRE_APPROVAL: "false"
    INFER_TOOLS_EDIT_REQUIRE_APPROVAL: "false"
  run: |
    : "${INFER_AGENT_MODEL:?set the repository variable INFER_MODEL to PROVIDER/MODEL}"
    infer headless --no-save --format text "$(cat "$RUNNER_TEMP/prompt.md")" >"$RUNNER_TEMP/result/reply.md"
