-- Edits agent.yaml with Neovim's own client, and prints what it saw as JSON.
local seen = {}

local function await(what, condition)
  assert(vim.wait(30000, condition), "timed out waiting for " .. what)
end

local function line(number)
  return vim.fn.getline(number)
end

local function ask(feature)
  local params = vim.lsp.util.make_position_params(0, "utf-16")
  return vim.lsp.buf_request_sync(0, "textDocument/" .. feature, params, 30000)[1].result
end

local function typo()
  return vim.iter(vim.diagnostic.get(0)):find(function(found)
    return found.code == "unknown-key"
  end)
end

vim.cmd("filetype on")
vim.cmd.edit("agent.yaml")
await("the finding", typo)
local found = typo()
seen.underlined = line(found.lnum + 1):sub(found.col + 1, found.end_col)

vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action)
    return vim.startswith(action.title, "Rename")
  end,
})
await("the fix", function()
  return not typo()
end)
seen.fixed = line(found.lnum + 1)
seen.hover = ask("hover").contents.value

vim.fn.search("archive]")
local from = vim.fn.line(".")
vim.lsp.buf.definition()
await("the jump", function()
  return vim.fn.line(".") ~= from
end)
seen.definition = vim.api.nvim_win_get_cursor(0)

vim.fn.setline(found.lnum + 1, "  agent: {provider: gr")
vim.fn.search("provider: gr", "e")
local item = vim.iter(ask("completion")):find(function(item)
  return item.label == "groq"
end)
vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
seen.completed = line(found.lnum + 1)
seen.outline = #ask("documentSymbol")

io.stdout:write(vim.json.encode(seen))
