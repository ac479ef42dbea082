-- The `image` package: files, geometry and kernels. An image is height x width, or has channels before that.
local bridge = ...
local host, raise, pictures = bridge.host, bridge.raise, bridge.load 'pictures'
local checked, with_destination = pictures.checked, pictures.with_destination

local image = {scale = bridge.load 'scaling'}
for name, conversion in pairs(bridge.load 'colours') do image[name] = conversion end

-- Files

local TYPES = {float = 'torch.FloatTensor', double = 'torch.DoubleTensor', byte = 'torch.ByteTensor'}

local function with_depth(x, depth)
   local has_colour = x:size(1) >= 3
   if depth == nil then return x end
   if depth == 1 then return has_colour and image.rgb2y(x:narrow(1, 1, 3))[1] or x:narrow(1, 1, 1) end
   if depth == 3 then return has_colour and x:narrow(1, 1, 3) or x:narrow(1, 1, 1):repeatTensor(3, 1, 1) end
   raise('image.load: the depth is 1 or 3, not %s', tostring(depth))
end

function image.load(source, depth, kind)
   if type(source) ~= 'string' and torch.type(source) ~= 'torch.ByteTensor' then
      raise('image.load: expected a file name or a ByteTensor, got %s', torch.type(source))
   end
   local name = kind == nil and torch.getdefaulttensortype() or TYPES[kind]
   if not name then raise("image.load: the type is 'float', 'double' or 'byte', not %s", tostring(kind)) end
   local pixels, full = host.decode_image(source)
   if name ~= TYPES.byte then return with_depth(pixels:type(name):div(full), depth) end
   return with_depth(full == 255 and pixels or pixels:div(256):byte(), depth)
end

for _, name in ipairs {'loadJPG', 'loadPNG', 'loadPPM', 'decompress', 'decompressJPG', 'decompressPNG'} do
   image[name] = image.load
end

function image.getSize(name) return torch.LongTensor(image.load(name, nil, 'byte'):size():totable()) end

local function as_bytes(x)
   x = pictures.with_channels(checked(x))
   if x:size(1) > 4 then raise('image: a file holds 1 to 4 channels, not %d', x:size(1)) end
   if x:type() == TYPES.byte then return x end
   return torch.clamp(x:double(), 0, 1):mul(255):add(1e-4):byte() -- k/255 must come back as k
end

function image.save(name, x) host.save_image(bridge.file_name(name), as_bytes(x)) end
image.saveJPG, image.savePNG, image.savePPM, image.savePGM = image.save, image.save, image.save, image.save

function image.compressJPG(x, quality) return host.compress_image(as_bytes(x), '.jpg', quality) end
function image.compressPNG(x) return host.compress_image(as_bytes(x), '.png') end

for name, reason in pairs {
   display = 'there is no display; image.save writes a picture',
   lena = 'no sample pictures are included',
   fabio = 'no sample pictures are included',
} do
   image[name] = function() raise('image.%s: %s', name, reason) end
end

-- Geometry. Coordinates count from 0.

local PLACES = {c = {0.5, 0.5}, tl = {0, 0}, tr = {1, 0}, bl = {0, 1}, br = {1, 1}}

local function window(x, left, top, width, height)
   return x:narrow(x:dim() - 1, top + 1, height):narrow(x:dim(), left + 1, width)
end

local crop = with_destination(function(x, left, top, right, bottom)
   local height, width = pictures.extent(x)
   if type(left) == 'string' then
      local place = PLACES[left]
         or raise("image.crop: the place is 'c', 'tl', 'tr', 'bl' or 'br', not '%s'", left)
      local across, down = math.floor(top), math.floor(right)
      left, top = math.floor((width - across) * place[1]), math.floor((height - down) * place[2])
      right, bottom = left + across, top + down
   end
   if not (left and top and right and bottom) then raise 'image.crop: expected x1, y1, x2 and y2' end
   if left < 0 or top < 0 or right > width or bottom > height or right - left < 1 or bottom - top < 1 then
      raise('image.crop: (%s, %s) to (%s, %s) is not inside a %dx%d image',
         left, top, right, bottom, width, height)
   end
   return window(x, left, top, right - left, bottom - top):clone()
end)

function image.crop(first, second, left, top, ...)
   if torch.isTensor(second) and type(left) == 'number' and ... == nil then -- the destination gives the size
      local height, width = pictures.extent(first)
      return crop(first, second, left, top, left + width, top + height)
   end
   return crop(first, second, left, top, ...)
end

image.translate = with_destination(function(x, right, down)
   local height, width = pictures.extent(x)
   local moved = x:clone():zero()
   right, down = math.modf(right), math.modf(down)
   width, height = width - math.abs(right), height - math.abs(down)
   if width > 0 and height > 0 then
      window(moved, math.max(right, 0), math.max(down, 0), width, height)
         :copy(window(x, math.max(-right, 0), math.max(-down, 0), width, height))
   end
   return moved
end)

local function flipped(x, dim) return x:index(dim, torch.LongTensor():range(x:size(dim), 1, -1)) end

image.flip = with_destination(flipped)
image.hflip = with_destination(function(x) return flipped(x, checked(x):dim()) end)
image.vflip = with_destination(function(x) return flipped(x, checked(x):dim() - 1) end)

-- Kernels. A deviation or a mean is a fraction of the size.

-- A function of named arguments, which can also be given in this order.
local function with_names(names, body)
   local parameters = {}
   for name in names:gmatch '%S+' do parameters[#parameters + 1] = {arg = name} end
   return function(...) return body((xlua.unpack({...}, 'image', nil, unpack(parameters)))) end
end

-- Half the squared distance of each place from the mean, in deviations.
local function spread(size, sigma, mean)
   return torch.DoubleTensor():range(1, size):csub((mean or 0.5) * size + 0.5):div(sigma * size):pow(2):div(2)
end

local function spread_2d(given, sigma)
   local height, width = given.height or given.size or 3, given.width or given.size or 3
   if given.tensor then height, width = given.tensor:size(1), given.tensor:size(2) end
   sigma = given.sigma or sigma
   local down = spread(height, given.sigma_vert or sigma, given.mean_vert)
   local across = spread(width, given.sigma_horz or sigma, given.mean_horz)
   return down:view(-1, 1):repeatTensor(1, across:size(1)):add(across:repeatTensor(down:size(1), 1))
end

local function kernel(values, given)
   values:mul(given.amplitude or 1)
   if given.normalize then values:div(values:sum()) end
   local result = given.tensor or torch.Tensor(values:size())
   return result:copy(pictures.like(result, values))
end

local NAMES_2D =
   'size sigma amplitude normalize width height sigma_horz sigma_vert mean_horz mean_vert tensor'

image.gaussian = with_names(NAMES_2D, function(given)
   return kernel(spread_2d(given, 0.25):neg():exp(), given)
end)

image.laplacian = with_names(NAMES_2D, function(given)
   local exponent = spread_2d(given, 0.1):neg()
   return kernel((exponent + 1):cmul(exponent:exp()), given)
end)

image.gaussian1D = with_names('size sigma amplitude normalize mean tensor', function(given)
   local size = given.tensor and given.tensor:size(1) or given.size or 3
   return kernel(spread(size, given.sigma or 0.25, given.mean):neg():exp(), given)
end)

local function convolved(x, weights, mode)
   mode = mode or 'valid'
   if mode ~= 'valid' and mode ~= 'full' and mode ~= 'same' then
      raise("image.convolve: the mode is 'valid', 'full' or 'same', not %s", tostring(mode))
   end
   if checked(x):dim() == 3 and weights:dim() == 2 then weights = weights:repeatTensor(x:size(1), 1, 1) end
   local result = torch.conv2(x, weights, mode == 'valid' and 'V' or 'F')
   if mode ~= 'same' then return result end
   local height, width = pictures.extent(x)
   local rows, columns = pictures.extent(weights)
   return window(result, math.floor((columns - 1) / 2), math.floor((rows - 1) / 2), width, height)
end

function image.convolve(...)
   if not torch.isTensor((select(3, ...))) then return convolved(...) end
   return pictures.deliver(..., convolved(select(2, ...)))
end

-- Preparing pictures

image.minmax = with_names('tensor min max symm inplace saturate tensorOut', function(given)
   local x, low, high = given.tensor or raise 'image.minmax: expected a tensor', given.min, given.max
   local reach = given.symm and math.max(-x:min(), x:max())
   local is_bounded = low or high
   low, high = low or reach and -reach or x:min(), high or reach or x:max()
   local result = given.inplace and x or (given.tensorOut or x.new()):resizeAs(x):copy(x)
   result:csub(low)
   if high ~= low then result:div(high - low) end
   return given.saturate and is_bounded and result:clamp(0, 1) or result
end)

local function as_list(input)
   if not torch.isTensor(input) then return input end
   if input:dim() == 2 or input:dim() == 3 and (input:size(1) == 1 or input:size(1) == 3) then
      return {input}
   end
   local list = {}
   for at = 1, input:size(1) do list[at] = input[at] end
   return list
end

image.toDisplayTensor = with_names('input padding nrow scaleeach min max symmetric saturate', function(given)
   local function scaled(x)
      return image.minmax {tensor = x, min = given.min, max = given.max, symm = given.symmetric,
         saturate = given.saturate ~= false, inplace = true}
   end
   local list, padding = as_list(given.input), given.padding or 0
   local first = pictures.with_channels(list[1])
   local tiles = torch.Tensor(#list, first:size(1), first:size(2), first:size(3))
   for at, picture in ipairs(list) do tiles[at]:copy(picture) end
   for _, part in ipairs(given.scaleeach and tiles:split(1) or {tiles}) do scaled(part) end
   if rawequal(list[1], given.input) then return tiles:viewAs(given.input) end
   local columns = math.min(given.nrow or 6, #list)
   local height, width = first:size(2) + padding, first:size(3) + padding
   local grid = torch.Tensor(first:size(1), height * math.ceil(#list / columns), width * columns)
   grid:fill(tiles:max())
   local margin = math.floor(padding / 2)
   for at = 0, #list - 1 do
      local left, top = at % columns * width + margin, math.floor(at / columns) * height + margin
      window(grid, left, top, first:size(3), first:size(2)):copy(tiles[at + 1])
   end
   return grid
end)

return image
