-- Sets Neovim up with the lines in docs/editors.md, and edits a world through its own client.

local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
assert(load(manual:match("```lua\n(.-)```")))()

local folder = vim.fn.tempname() .. "/my café"
vim.fn.mkdir(folder, "p")
vim.fn.writefile({
  'world "Quay" { protagonist Zoë }',
  "// The last passenger.",
  'actor Zoë { about "🙂"; Familiarity Zoë 0.5 }',
}, folder .. "/cast.drama")
vim.fn.writefile({
  "on once_upon_a_time { role waiting { option hail(Zoë) } }",
  'verb hail(other: actor) {   text "🙂🙂 {ohter} waves to {Zoë}." }',
}, folder .. "/verbs.drama")

local function same(found, expected)
  assert(vim.deep_equal(found, expected), vim.inspect(found) .. " should be " .. vim.inspect(expected))
end

local function eventually(what, holds)
  assert(vim.wait(10000, holds, 10), "gave up waiting for " .. what)
end

local function line(number)
  return vim.fn.getline(number)
end

local function go_to(word)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(word, "c") > 0, word)
end

local function ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local place = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return client:request_sync("textDocument/" .. method, place, 10000, 0).result
end

vim.cmd.edit(vim.fn.fnameescape(folder .. "/verbs.drama"))
eventually("a diagnostic", function()
  return #vim.diagnostic.get(0) == 1
end)
local slip = vim.diagnostic.get(0)[1]
same(line(2):sub(slip.col + 1, slip.end_col), "ohter")

go_to("ohter")
vim.lsp.buf.code_action({ apply = true })
eventually("the quick fix", function()
  return #vim.diagnostic.get(0) == 0
end)

vim.lsp.buf.format({ timeout_ms = 10000 })
same(line(2), 'verb hail(other: actor) { text "🙂🙂 {other} waves to {Zoë}." }')

eventually("a socket's colour", function()
  local tokens = vim.lsp.semantic_tokens.get_at_pos(0, 1, line(2):find("other}") + 1)
  return tokens ~= nil and tokens[1] ~= nil and tokens[1].type == "parameter"
end)
same(#ask("documentSymbol"), 2)

go_to("Zoë")
assert(ask("hover").contents.value:find("The last passenger."))
local picks = vim.tbl_filter(function(item)
  return item.additionalTextEdits ~= nil
end, ask("completion"))
same(#picks, 28)

vim.lsp.buf.references()
eventually("the references", function()
  return #vim.fn.getqflist() == 5
end)
vim.cmd.cclose()

go_to("Zoë}")
vim.lsp.buf.rename("Ярослава")
eventually("the new name", function()
  return line(2):find("{Ярослава}") ~= nil
end)

go_to("Ярослава")
vim.lsp.buf.definition()
eventually("the other file", function()
  return vim.fn.expand("%:t") == "cast.drama"
end)
same(line("."), 'actor Ярослава { about "🙂"; Familiarity Ярослава 0.5 }')

vim.fn.writefile({ "actor Late { location Attic }" }, folder .. "/late.drama")
eventually("a file that another program wrote", function()
  return #vim.diagnostic.get() == 1
end)
vim.fn.delete(folder .. "/late.drama")
eventually("its removal", function()
  return #vim.diagnostic.get() == 0
end)

io.write("Neovim: all passed\n")
vim.cmd("qall!")
