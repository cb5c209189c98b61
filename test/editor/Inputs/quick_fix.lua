-- Attaches the server, prints its warnings, takes the quick-fix, and saves.

local function wait_for(count)
  vim.wait(50000, function() return #vim.diagnostic.get(0) == count end)
end

local client = vim.lsp.start_client({
  name = "cuda-tidy",
  cmd = { os.getenv("SERVER"), "clangd" },
  root_dir = vim.fn.getcwd(),
})
vim.lsp.buf_attach_client(0, client)

wait_for(1)
for _, diagnostic in ipairs(vim.diagnostic.get(0)) do
  io.write(("line %d: %s\n"):format(diagnostic.lnum + 1, diagnostic.code))
  vim.api.nvim_win_set_cursor(0, { diagnostic.lnum + 1, diagnostic.col })
end

vim.ui.select = function(actions, _, choose) choose(actions[1]) end
vim.lsp.buf.code_action()
wait_for(0)
io.write(("%d left\n"):format(#vim.diagnostic.get(0)))
vim.cmd("write | quit")
