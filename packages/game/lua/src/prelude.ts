// The Lua that runs in each machine before a script does. The sandbox does not rest on it: nothing here has more rights than a script.

/** Takes the libraries in the order of `LIBRARIES`, and leaves out whatever reads files, loads code or writes bytecode. */
export const OPEN_LIBRARIES = `
local G
G, coroutine, table, string, math, utf8 = ...
dofile, loadfile, print, warn, string.dump = nil
math.randomseed(0)
`;

/** Returns what makes values into a line, what does so for a console, and what completes a name. */
export const PRELUDE = String.raw`
local host, handles, listMark, WAIT, none = select(7, ...)
local error, getmetatable, ipairs, next, pairs, pcall = error, getmetatable, ipairs, next, pairs, pcall
local rawget, select, setmetatable, tostring, type = rawget, select, setmetatable, tostring, type
local concat, sort, format, match = table.concat, table.sort, string.format, string.match
load = nil

handles.__metatable = "handle"
function handles.__pairs(handle)
  local keys, place = host.keysOf(handle), 0
  return function()
    while place < #keys do
      place = place + 1
      local value = handle[keys[place]]
      if value ~= nil then return keys[place], value end
    end
  end
end

local SHOWN_DEPTH, SHOWN_ITEMS = 3, 50
local function show(value, depth)
  if type(value) == "string" then return (format("%q", value):gsub("\n", "n")) end
  if type(value) == "function" then return "function" end
  if value == none then return "none" end
  if type(value) ~= "table" then return tostring(value) end
  local meta = getmetatable(value)
  if meta == "handle" then
    if not match(tostring(value), "^event:") then return tostring(value) end
  elseif type(meta) == "table" and rawget(meta, "__tostring") then
    return tostring(value)
  end
  if depth > SHOWN_DEPTH then return "{…}" end
  local parts, fields, length, count = {}, {}, #value, 0
  for key, item in pairs(value) do
    count = count + 1
    if count > SHOWN_ITEMS then break end
    if key == #parts + 1 and key <= length then
      parts[key] = show(item, depth + 1)
    else
      local name = type(key) == "string" and match(key, "^[%a_][%w_]*$") or "[" .. show(key, SHOWN_DEPTH + 1) .. "]"
      fields[#fields + 1] = name .. " = " .. show(item, depth + 1)
    end
  end
  sort(fields)
  for _, field in ipairs(fields) do parts[#parts + 1] = field end
  if count > SHOWN_ITEMS then parts[#parts + 1] = "…" end
  return #parts == 0 and "{}" or "{ " .. concat(parts, ", ") .. " }"
end

local function lineOf(...)
  local parts = { ... }
  for place = 1, select("#", ...) do
    if type(parts[place]) ~= "string" then parts[place] = show(parts[place], 1) end
  end
  return concat(parts, " ")
end

function print(...) host.print(lineOf(...)) end

-- A wait inside a script's own coroutine passes up through whatever has resumed it, to the host.
local create, resume, yield, close, running = coroutine.create, coroutine.resume, coroutine.yield, coroutine.close, coroutine.running
local isFree = setmetatable({}, { __mode = "k" })
local function relay(thread, ok, ...)
  if ok and ... == WAIT then
    isFree[thread] = false
    yield(WAIT)
    isFree[thread] = true
    return relay(thread, resume(thread))
  end
  return ok, ...
end
local function resumeOwn(thread, ...)
  if type(thread) == "thread" and not isFree[thread] then return false, "cannot resume a handler, or a coroutine that is waiting" end
  return relay(thread, resume(thread, ...))
end
local function createOwn(body)
  local thread = create(body)
  isFree[thread] = true
  return thread
end
local function unwrap(ok, ...)
  if ok then return ... end
  error((...), 0)
end
coroutine.create, coroutine.resume = createOwn, resumeOwn
function coroutine.wrap(body)
  local thread = createOwn(body)
  return function(...) return unwrap(resumeOwn(thread, ...)) end
end
function coroutine.yield(...)
  if not isFree[running()] then error("a handler cannot yield. Use ctx.time.wait", 2) end
  return yield(...)
end
function coroutine.close(thread)
  if type(thread) == "thread" and not isFree[thread] then error("cannot close a handler, or a coroutine that is waiting", 2) end
  return close(thread)
end

local random, randomseed, isSeeded = math.random, math.randomseed, false
function math.random(...)
  local seed = not isSeeded and host.seed()
  if seed then isSeeded = true; randomseed(seed) end
  return random(...)
end
function math.randomseed(...)
  if ... then isSeeded = true; return randomseed(...) end
end

local LOADING = {}
local loaded = {
  portalspace = {
    none = none,
    definePlugin = function(plugin) return plugin end,
    defineData = function(name) return { kind = "data", name = name } end,
    defineEvent = function(name) return { kind = "event", name = name } end,
    defineService = function(name) return { kind = "service", name = name } end,
    list = function(items) return setmetatable(items or {}, listMark) end,
    distance = host.distance,
    parseAmounts = host.parseAmounts,
    response = host.response,
  },
}
function require(name)
  local file = name == "portalspace" and name or host.findModule(name)
  if loaded[file] == LOADING then error(format("the module %s requires itself", name), 2) end
  if loaded[file] == nil then
    loaded[file] = LOADING
    local _ <close> = setmetatable({}, { __close = function() if loaded[file] == LOADING then loaded[file] = nil end end })
    local module = host.loadModule(file)
    if type(module) == "function" then module = module(name, file) end
    loaded[file] = module == nil or module
  end
  return loaded[file]
end

local function resultsOf(...)
  local parts = { ... }
  for place = 1, select("#", ...) do
    if type(parts[place]) ~= "string" then parts[place] = show(parts[place], 1) end
  end
  return concat(parts, "\t")
end

local globals = _G
local function namesIn(path)
  local value, names = globals, setmetatable({}, listMark)
  for _, name in ipairs(path) do value = type(value) == "table" and value[name] end
  if getmetatable(value) == "handle" then return host.keysOf(value) end
  if type(value) == "table" then
    for key in next, value do names[#names + 1] = type(key) == "string" and key or nil end
  end
  return names
end

return lineOf, function(chunk) return resultsOf(chunk()) end, namesIn, function(name, value) globals[name] = value end
`;
