-- Only physics, so that no display or sound is needed.

---@param settings table
function love.conf(settings)
  for name in pairs(settings.modules) do
    settings.modules[name] = name == "physics" or name == "event"
  end
end

---@param message string
function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end
