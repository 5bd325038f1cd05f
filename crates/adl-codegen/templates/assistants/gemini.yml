- run: npm install --global @google/gemini-cli@0.72.0
- name: Run Gemini
  env:
    GEMINI_API_KEY: ${{ secrets.GEMINI_API_KEY }}
    # Without it, the program stops where nobody can be asked.
    GEMINI_CLI_TRUST_WORKSPACE: "true"
  run: gemini --approval-mode auto_edit --prompt "$(cat "$RUNNER_TEMP/prompt.md")" >"$RUNNER_TEMP/result/reply.md"
