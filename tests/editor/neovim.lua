-- Uses the server as a person would, and prints what came of it as JSON.
local function wait_for(condition) assert(vim.wait(60000, condition, 10), "timed out") end
local function line(number) return vim.api.nvim_buf_get_lines(0, number - 1, number, true)[1] end
local seen = {}

vim.cmd.edit("heir.ship")
wait_for(function() return #vim.diagnostic.get(0) > 0 end)
local finding = vim.diagnostic.get(0)[1]
seen.underlined = line(finding.lnum + 1):sub(finding.col + 1, finding.end_col)

vim.api.nvim_win_set_cursor(0, { finding.lnum + 1, finding.col })
vim.lsp.buf.code_action({ apply = true })
wait_for(function() return #vim.diagnostic.get(0) == 0 end)
vim.lsp.buf.format({ timeout_ms = 60000 })
wait_for(function()
  seen.hints = vim.tbl_map(function(each) return each.inlay_hint.label end, vim.lsp.inlay_hint.get({ bufnr = 0 }))
  return #seen.hints == 2
end)

vim.fn.search("Dart")
vim.lsp.buf.rename("Arrow")
wait_for(function() return line(3):find("Arrow") ~= nil end)
vim.cmd("silent wall")
vim.fn.search("Arrow")
vim.lsp.buf.definition()
wait_for(function() return vim.fn.expand("%:t") == "dart.ship" end)
wait_for(function() return #(vim.lsp.semantic_tokens.get_at_pos(0, 1, 6) or {}) > 0 end)
seen.highlighted = vim.lsp.semantic_tokens.get_at_pos(0, 1, 6)[1].type

io.stdout:write(vim.json.encode(seen))
