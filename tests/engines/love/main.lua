-- The driver of the loader for LÖVE. tests/command/loaders.py describes it.
local tmxcollider = dofile(love.filesystem.getSource() .. "/../../../plugin/love/tmxcollider.lua")

---@param pixels number[]
---@return string
local function in_metres(pixels)
  local words = {}
  for at, value in ipairs(pixels) do
    words[at] = value / love.physics.getMeter()
  end
  return table.concat(words, " ")
end

---@param fixture love.Fixture
local function print_shapes(fixture)
  local shape, body, hit = fixture:getShape(), fixture:getBody(), tmxcollider.hitOf(fixture)
  assert(hit.building == body:getUserData() and hit.material == fixture:getUserData())
  local category, mask = fixture:getFilterData()
  local values = {fixture:getFriction(), fixture:getRestitution(), fixture:getDensity(),
    fixture:isSensor() and 1 or 0, category, mask}
  for child = 1, shape:getChildCount() do
    local pixels
    if shape:getType() == "circle" then
      pixels = {body:getWorldPoint(shape:getPoint())}
      pixels[3] = shape:getRadius()
    else
      local part = shape:getType() == "chain" and shape:getChildEdge(child) or shape
      pixels = {body:getWorldPoints(part:getPoints())}
    end
    print("shape", hit.building.id, hit.material.name, table.concat(values, " "), in_metres(pixels),
      table.concat(hit.cells or {0, 0, 0, 0}, " "), hit.object and hit.object.id or 0)
  end
end

---@param world love.World
---@param line string
---@return number[] path
local function move(world, line)
  local words, scale = {}, love.physics.getMeter()
  for word in line:gmatch("%S+") do
    words[#words + 1] = tonumber(word)
  end
  local x, y, size, round, vx, vy, friction, driven, category, mask, steps = unpack(words)
  local body = love.physics.newBody(world, x * scale, y * scale, "dynamic")
  local fixture = love.physics.newFixture(body, round == 1 and love.physics.newCircleShape(size * scale / 2)
    or love.physics.newRectangleShape(size * scale, size * scale))
  assert(not tmxcollider.hitOf(fixture))
  fixture:setFriction(friction)
  fixture:setFilterData(category, mask, 0)
  body:setFixedRotation(true)
  body:setLinearVelocity(vx * scale, vy * scale)
  local path = {}
  for step = 1, steps do
    if driven == 1 then
      body:setLinearVelocity(vx * scale, (select(2, body:getLinearVelocity())))
    end
    world:update(1 / 60)
    path[2 * step - 1], path[2 * step] = body:getPosition()
  end
  body:destroy()
  return path
end

---@param arguments string[]
function love.load(arguments)
  local level = dofile(arguments[1])
  love.physics.setMeter(level.pixelsPerMeter)
  local world = love.physics.newWorld(0, (level.yUp and -10 or 10) * level.pixelsPerMeter)
  -- A game's own callbacks, which the loader must keep.
  local sensed, touched, solved
  world:setCallbacks(function(a, b)
    local is_sensor = a:isSensor() or b:isSensor()
    sensed, touched = sensed or is_sensor, touched or not is_sensor
  end, nil, function()
    solved = true
  end)
  local x, y = os.getenv("LEVEL_X"), os.getenv("LEVEL_Y")
  local ok, result = pcall(tmxcollider.addColliders, world, level, x and x * level.pixelsPerMeter,
    y and y * level.pixelsPerMeter)
  collectgarbage() -- What the loader knows of its fixtures must outlast this.
  print("world", world:getBodyCount(), ok and "" or result)
  for _, body in ipairs(ok and result or {}) do
    for _, fixture in ipairs(body:getFixtures()) do
      print_shapes(fixture)
    end
  end
  for line in io.lines() do
    sensed, touched, solved = false, false, false
    print("body", in_metres(move(world, line)), sensed and 1 or 0)
    assert(touched == solved, "the game's preSolve was not called")
  end
  love.event.quit()
end
