- run: npm install --global opencode-ai@1.19.5
- name: Run OpenCode
  env:
    OPENCODE_MODEL: ${{ vars.OPENCODE_MODEL }}
    ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
    DEEPSEEK_API_KEY: ${{ secrets.DEEPSEEK_API_KEY }}
    GOOGLE_GENERATIVE_AI_API_KEY: ${{ secrets.GOOGLE_API_KEY }}
    GROQ_API_KEY: ${{ secrets.GROQ_API_KEY }}
    MISTRAL_API_KEY: ${{ secrets.MISTRAL_API_KEY }}
    OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
  run: |
    opencode run --model "${OPENCODE_MODEL:?set this repository variable to PROVIDER/MODEL}" \
      <"$RUNNER_TEMP/prompt.md" >"$RUNNER_TEMP/result/reply.md"
