-- Prints the table of each Lua file that is named as JSON, one a line. An empty table is a list.

---@param text string
---@return string
local function quoted(text)
  local escaped = text:gsub('[%c"\\]', function(byte)
    return ("\\u%04x"):format(byte:byte())
  end)
  return '"' .. escaped .. '"'
end

---@param value table|string|number|boolean
---@return string
local function as_json(value)
  if type(value) == "string" then
    return quoted(value)
  elseif type(value) == "number" then
    return ("%.17g"):format(value)
  elseif type(value) == "boolean" then
    return tostring(value)
  end
  local items = {}
  if #value > 0 or next(value) == nil then
    for index, item in ipairs(value) do
      items[index] = as_json(item)
    end
    return "[" .. table.concat(items, ",") .. "]"
  end
  for key, item in pairs(value) do
    items[#items + 1] = quoted(key) .. ":" .. as_json(item)
  end
  return "{" .. table.concat(items, ",") .. "}"
end

for _, path in ipairs(arg) do
  print(as_json(dofile(path)))
end
