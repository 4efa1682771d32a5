-- Loads a tmxcollider table into love.physics, in pixels. MIT licence; copy it into your game.
--
--   love.physics.setMeter(level.pixelsPerMeter)
--   local bodies = tmxcollider.addColliders(world, level)
--
-- A body's user data is its building, and a fixture's is its material; tmxcollider.hitOf has the rest.
-- One-way platforms join the world's callbacks; a game that sets those afterwards calls
-- tmxcollider.preSolve from its own.

---@class tmxcollider.Material
---@field name string
---@field properties table<string, string|number|boolean>

---@class tmxcollider.Building
---@field id string
---@field object table? Its record, from --object-data.
---@field boxes {cx: number, cy: number, hw: number, hh: number, material: integer}[]
---@field polygons {points: {x: number, y: number}[], material: integer}[]
---@field circles {cx: number, cy: number, radius: number, material: integer}[]
---@field chains {points: {x: number, y: number}[], loop: boolean, materials: integer[]}[]

---@class tmxcollider.Hit
---@field building tmxcollider.Building
---@field material tmxcollider.Material
---@field cells integer[]?
---@field object table? The shape's own record, or else its building's.

---@class tmxcollider.Level
---@field version integer
---@field pixelsPerMeter number
---@field yUp boolean
---@field materials tmxcollider.Material[]
---@field buildings tmxcollider.Building[]

local tmxcollider = {}

local SLOP = 0.005
local ALL_BITS = "18446744073709551615"
local UPPER_BITS = "18446744073709486080"

---@type table<tmxcollider.Material, number[]> The way that each one-way material faces.
local platforms = setmetatable({}, {__mode = "k"})
---@type table<tmxcollider.Building, table<love.Fixture, table>> The shape that each fixture was made from.
local sources = setmetatable({}, {__mode = "k"})
---@type table<function, true>
local our_callbacks = setmetatable({}, {__mode = "k"})

---A mask that has all of the upper 48 bits means "and everything else", and loses nothing here.
---@param material tmxcollider.Material
---@param key "category"|"mask"
---@return integer
local function filter_bits(material, key)
  local digits = tostring(material.properties[key] or (key == "mask" and ALL_BITS or "1"))
  local has_all_upper = #digits == #ALL_BITS and digits >= (key == "mask" and UPPER_BITS or ALL_BITS)
  if tonumber(digits) > 0xFFFF and not has_all_upper then
    error(('material "%s" has the %s %s, but LÖVE has 16 filter bits; use lower ones')
      :format(material.name, key, digits), 0)
  end
  local bits = 0
  for digit in digits:gmatch("%d") do
    bits = (bits * 10 + tonumber(digit)) % 0x10000
  end
  return bits
end

---@param body love.Body
---@param level tmxcollider.Level
---@param building tmxcollider.Building
local function add_shapes(body, level, building)
  local physics, scale = love.physics, level.pixelsPerMeter
  local up = level.yUp and 1 or -1
  local facings = {up = {0, up}, down = {0, -up}, left = {-1, 0}, right = {1, 0}}
  local made = sources[building] or {}
  sources[building] = made
  for fixture in pairs(made) do -- Those of an earlier load.
    made[fixture] = not fixture:isDestroyed() and made[fixture] or nil
  end

  ---@param shape love.Shape
  ---@param source table
  ---@param index integer? Of the material, if that is not the source's.
  local function add(shape, source, index)
    local material = level.materials[index or source.material]
    local keys = material.properties
    local fixture = physics.newFixture(body, shape, keys.density)
    fixture:setFriction(keys.friction or fixture:getFriction())
    fixture:setRestitution(keys.restitution or fixture:getRestitution())
    fixture:setSensor(keys.sensor == true)
    fixture:setFilterData(filter_bits(material, "category"), filter_bits(material, "mask"), 0)
    fixture:setUserData(material)
    made[fixture] = source
    platforms[material] = keys.oneway and facings[keys.onewayDirection or "up"] or nil
  end

  ---The points from `first` to `last` as x, y, x, y. Their numbers may go round the ends.
  ---@param points {x: number, y: number}[]
  ---@param first integer
  ---@param last integer
  ---@return number[]
  local function pixels(points, first, last)
    local list = {}
    for at = first, last do
      local point, before = points[(at - 1) % #points + 1], points[(at - 2) % #points + 1]
      local length = math.sqrt((point.x - before.x) ^ 2 + (point.y - before.y) ^ 2)
      if at > first and length * scale <= SLOP * physics.getMeter() then
        error("an edge is too short for LÖVE; lower love.physics.setMeter", 0)
      end
      list[#list + 1] = point.x * scale
      list[#list + 1] = point.y * scale
    end
    return list
  end

  for _, box in ipairs(building.boxes) do
    add(physics.newRectangleShape(box.cx * scale, box.cy * scale, 2 * box.hw * scale, 2 * box.hh * scale),
      box)
  end
  for _, polygon in ipairs(building.polygons) do
    local shape = physics.newPolygonShape(pixels(polygon.points, 1, #polygon.points))
    if select("#", shape:getPoints()) ~= 2 * #polygon.points then
      error("a polygon is too fine for LÖVE; lower love.physics.setMeter", 0)
    end
    add(shape, polygon)
  end
  for _, circle in ipairs(building.circles) do
    add(physics.newCircleShape(circle.cx * scale, circle.cy * scale, circle.radius * scale), circle)
  end
  for _, chain in ipairs(building.chains) do
    local points, materials, first = chain.points, chain.materials, 1
    -- A fixture has one material, so a loop of several is cut into stretches. Their ghost vertices
    -- keep the joins smooth.
    for last, material in ipairs(materials) do
      if not chain.loop then
        add(physics.newEdgeShape(unpack(pixels(points, last, last + 1))), chain, material)
      elseif material ~= materials[last + 1] then
        local stretch = physics.newChainShape(false, pixels(points, first, last + 1))
        stretch:setPreviousVertex(unpack(pixels(points, first - 1, first - 1)))
        stretch:setNextVertex(unpack(pixels(points, last + 2, last + 2)))
        add(stretch, chain, material)
        first = last + 1
      end
    end
  end
end

---How far a fixture reaches in a direction.
---@param fixture love.Fixture
---@param x number
---@param y number
---@return number
local function reach(fixture, x, y)
  local body, shape = fixture:getBody(), fixture:getShape()
  if shape:getType() == "circle" then
    local cx, cy = body:getWorldPoint(shape:getPoint())
    return cx * x + cy * y + shape:getRadius()
  end
  local points, most = {body:getWorldPoints(shape:getPoints())}, -math.huge
  for at = 1, #points, 2 do
    most = math.max(most, points[at] * x + points[at + 1] * y)
  end
  return most
end

---A one-way platform holds what it pushes the way that it faces: at its surface, or up to a quarter of that
---one's size inside it unless it is on its way out.
---@param a love.Fixture
---@param b love.Fixture
---@param contact love.Contact
function tmxcollider.preSolve(a, b, contact)
  local x, y = contact:getNormal()
  local child_a, child_b = contact:getChildren()
  if not platforms[a:getUserData()] then
    a, b, x, y, child_b = b, a, -x, -y, child_a
  end
  local facing = platforms[a:getUserData()]
  if facing then
    local body, metre = b:getBody(), love.physics.getMeter()
    local left, top, right, bottom =
      b:getShape():computeAABB(body:getX(), body:getY(), body:getAngle(), child_b)
    local x1, y1, x2, y2 = contact:getPositions() -- These are halfway between the two surfaces.
    local depth = 2 * (reach(a, x, y) - math.min(x1 * x + y1 * y, (x2 or x1) * x + (y2 or y1) * y))
    local vx, vy = body:getLinearVelocity()
    local its_vx, its_vy = a:getBody():getLinearVelocity()
    local is_leaving = (vx - its_vx) * x + (vy - its_vy) * y > metre
    local leeway = is_leaving and 0 or math.min(right - left, bottom - top) / 4
    if x * facing[1] + y * facing[2] < 0.4 or depth > 0.02 * metre + leeway then
      contact:setEnabled(false)
    end
  end
end

---@param world love.World
local function watch(world)
  local begin_contact, end_contact, theirs, post_solve = world:getCallbacks()
  local function both(...)
    tmxcollider.preSolve(...)
    return theirs and theirs(...)
  end
  if not our_callbacks[theirs] then
    our_callbacks[both] = true
    world:setCallbacks(begin_contact, end_contact, both, post_solve)
  end
end

---@param fixture love.Fixture
---@return tmxcollider.Hit? hit Nothing for a fixture that is no level's.
function tmxcollider.hitOf(fixture)
  local building = fixture:getBody():getUserData()
  local shape = sources[building] and sources[building][fixture]
  return shape and {building = building, material = fixture:getUserData(), cells = shape.cells,
    object = shape.object or building.object}
end

---Adds a static body for each building. If it raises an error, it has added nothing.
---@param world love.World
---@param level tmxcollider.Level
---@param x number? Where its 0,0 goes, in pixels.
---@param y number?
---@return love.Body[]
function tmxcollider.addColliders(world, level, x, y)
  if level.version ~= 1 then
    error(("this loader reads version 1, not %s; copy the program's own")
      :format(tostring(level.version)), 2)
  end
  local bodies = {}
  for index, building in ipairs(level.buildings) do
    bodies[index] = love.physics.newBody(world, x or 0, y or 0, "static")
    bodies[index]:setUserData(building)
    local ok, reason = pcall(add_shapes, bodies[index], level, building)
    if not ok then
      for _, body in ipairs(bodies) do
        body:destroy()
      end
      error(("building %s: %s"):format(building.id, reason), 2)
    end
  end
  for _, material in ipairs(level.materials) do
    if platforms[material] then
      watch(world)
    end
  end
  return bodies
end

return tmxcollider
