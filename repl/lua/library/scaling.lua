-- `image.scale`. Each axis is resampled in turn: a new pixel is a weighted sum of a few old ones.
local bridge = ...
local raise, pictures = bridge.raise, bridge.load 'pictures'
local floor, max, min = math.floor, math.max, math.min

-- Each gives the first old pixel for the new pixel `at`, counting from 0, and the weights from there.

local function nearest(at, old, new) return floor(at * old / new), {1} end

-- The first and last pixels keep their places.
local function between_ends(at, old, new)
   local place = new > 1 and at * (old - 1) / (new - 1) or old - 1
   local before = min(floor(place), old - 2)
   return before, place - before
end

-- Shrinking averages the area that a new pixel covers.
local function linear(at, old, new)
   if new > old then
      local before, part = between_ends(at, old, new)
      return before, {1 - part, part}
   end
   local from, to, weights = at * old / new, (at + 1) * old / new, {}
   for pixel = floor(from), math.ceil(to) - 1 do
      weights[#weights + 1] = (min(to, pixel + 1) - max(from, pixel)) * new / old
   end
   return floor(from), weights
end

-- A Catmull-Rom spline. Past either end, the pixels continue in a straight line.
local function cubic(at, old, new)
   local before, t = between_ends(at, old, new)
   local s = 1 - t
   local w = {-t * s * s / 2, s * (1 + t - 1.5 * t * t), t * (1 + s - 1.5 * s * s), -s * t * t / 2}
   if before == 0 then w = {0, w[2] + 2 * w[1], w[3] - w[1], w[4]} end
   if before == old - 2 then w = {w[1], w[2] - w[4], w[3] + 2 * w[4], 0} end
   return before - 1, w
end

local MODES = {simple = nearest, bilinear = linear, bicubic = cubic}

local function resampled(source, dim, new, mode)
   local old = source:size(dim)
   if old == 1 or old == new then mode = nearest end
   local firsts, weights, taps = {}, {}, 0
   for at = 1, new do
      firsts[at], weights[at] = mode(at - 1, old, new)
      taps = max(taps, #weights[at])
   end
   if mode == nearest then return source:index(dim, torch.LongTensor(firsts):add(1)) end

   local x, shape, total = pictures.real(source), torch.LongStorage(source:dim()):fill(1), nil
   shape[dim] = new
   for tap = 1, taps do
      local shares = {}
      for at = 1, new do shares[at] = weights[at][tap] or 0 end
      local pixels = x:index(dim, torch.LongTensor(firsts):add(tap):clamp(1, old))
      pixels:cmul(x.new(shares):view(shape):expandAs(pixels))
      total = total and total:add(pixels) or pixels
   end
   return pictures.like(source, total)
end

-- A size is the longer side, "WxH", "^shorter side", "*factor" or "*numerator/denominator".
local function read_size(size, width, height)
   local across, down = tostring(size):match '^(%d+)x(%d+)$'
   if across then return tonumber(across), tonumber(down) end
   local sign, amount, divisor = tostring(size):match '^([%^*]?)([^/]+)/?(%d*)$'
   amount = tonumber(amount or '') or raise('image.scale: cannot read the size %s', tostring(size))
   divisor = sign == '*' and (tonumber(divisor) or 1) or (sign == '^' and min or max)(width, height)
   return width * amount / divisor, height * amount / divisor
end

local function scaled(x, width, height, mode_name)
   local mode = MODES[mode_name or 'bilinear']
      or raise("image.scale: the mode is 'bilinear', 'bicubic' or 'simple', not %s", tostring(mode_name))
   if not (width < 2 ^ 24 and height < 2 ^ 24) then
      raise('image.scale: %sx%s is too large', width, height)
   end
   local dims = pictures.checked(x):dim()
   return resampled(resampled(x, dims, max(floor(width), 1), mode), dims - 1, max(floor(height), 1), mode)
end

return function(first, second, third, fourth)
   local height, width = pictures.extent(first)
   if torch.isTensor(second) then return first:copy(scaled(second, width, height, third)) end
   if type(third) == 'number' then return scaled(first, second, third, fourth) end
   width, height = read_size(second, width, height)
   return scaled(first, width, height, third)
end
