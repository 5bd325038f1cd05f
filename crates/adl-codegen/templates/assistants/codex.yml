- uses: openai/codex-action@v1
  with:
    openai-api-key: ${{ secrets.OPENAI_API_KEY }}
    prompt-file: ${{ runner.temp }}/prompt.md
    output-file: ${{ runner.temp }}/result/reply.md
    sandbox: workspace-write
