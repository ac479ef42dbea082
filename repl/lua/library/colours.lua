-- The colour spaces of the `image` package. Each conversion works on a 3 x pixels matrix of doubles.
local bridge = ...
local raise, pictures = bridge.raise, bridge.load 'pictures'
local Matrix = torch.DoubleTensor

local function stacked(...) return torch.cat({...}, 1):view(select('#', ...), -1) end
local function where(mask, chosen, other) return other:clone():maskedCopy(mask, chosen[mask]) end

-- a / b, or 0 where b is 0.
local function ratio(a, b) return torch.cdiv(a, b):maskedFill(b:eq(0), 0) end

local conversions = {}

-- YUV (BT.601)

local TO_YUV = Matrix {{0.299, 0.587, 0.114}, {-0.14713, -0.28886, 0.436}, {0.615, -0.51499, -0.10001}}
local FROM_YUV = Matrix {{1, 0, 1.13983}, {1, -0.39465, -0.58060}, {1, 2.03211, 0}}

function conversions.rgb2y(rgb) return TO_YUV:narrow(1, 1, 1) * rgb end
function conversions.rgb2yuv(rgb) return TO_YUV * rgb end
function conversions.yuv2rgb(yuv) return FROM_YUV * yuv end
function conversions.rgb2nrgb(rgb) return torch.cdiv(rgb, rgb:sum(1):add(1e-6):expandAs(rgb)) end

-- HSV and HSL, with the hue as a fraction of a turn

local function hue_and_range(rgb)
   local high, low = rgb:max(1)[1], rgb:min(1)[1]
   local chroma, sixths = high - low, nil
   for channel = 3, 1, -1 do -- of equal channels, red decides
      local own = ratio(rgb[channel % 3 + 1] - rgb[(channel + 1) % 3 + 1], chroma):add(2 * channel - 2)
      sixths = sixths and where(rgb[channel]:eq(high), own, sixths) or own
   end
   return sixths:remainder(6):div(6), high, chroma
end

local function from_hue(hue, high, chroma)
   local channels = {}
   for at, offset in ipairs {5, 3, 1} do
      local sixths = (hue * 6):add(offset):remainder(6)
      channels[at] = high - torch.cmin(sixths, 4 - sixths):clamp(0, 1):cmul(chroma)
   end
   return stacked(unpack(channels))
end

local function most_chroma(lightness) return torch.cmin(lightness, 1 - lightness):mul(2) end

function conversions.rgb2hsv(rgb)
   local hue, high, chroma = hue_and_range(rgb)
   return stacked(hue, ratio(chroma, high), high)
end

function conversions.hsv2rgb(hsv) return from_hue(hsv[1], hsv[3], torch.cmul(hsv[2], hsv[3])) end

function conversions.rgb2hsl(rgb)
   local hue, high, chroma = hue_and_range(rgb)
   local lightness = high - chroma / 2
   return stacked(hue, ratio(chroma, most_chroma(lightness)), lightness)
end

function conversions.hsl2rgb(hsl)
   local chroma = most_chroma(hsl[3]):cmul(hsl[2])
   return from_hue(hsl[1], hsl[3] + chroma / 2, chroma)
end

-- CIE Lab, from sRGB with the white point D65

local TO_XYZ = Matrix {
   {0.412453, 0.357580, 0.180423}, {0.212671, 0.715160, 0.072169}, {0.019334, 0.119193, 0.950227},
}
local TO_LAB = Matrix {{0, 116, 0}, {500, -500, 0}, {0, 200, -200}}
local KNEE, SLOPE, LIFT = 6 / 29, 841 / 108, 4 / 29

local function relative_to_white() return torch.cdiv(TO_XYZ, TO_XYZ:sum(2):expand(3, 3)) end

function conversions.rgb2lab(rgb)
   local xyz = relative_to_white() * where(rgb:le(0.04045), rgb / 12.92, ((rgb + 0.055) / 1.055):pow(2.4))
   return TO_LAB * where(xyz:gt(KNEE ^ 3), torch.pow(xyz, 1 / 3), xyz * SLOPE + LIFT):csub(LIFT)
end

function conversions.lab2rgb(lab)
   local roots = (torch.inverse(TO_LAB) * lab):add(LIFT)
   local xyz = where(roots:gt(KNEE), torch.pow(roots, 3), (roots - LIFT) / SLOPE)
   local linear = torch.inverse(relative_to_white()) * xyz
   return where(linear:le(0.0031308), linear * 12.92, torch.pow(linear, 1 / 2.4):mul(1.055):csub(0.055))
end

local SIGNED = {rgb2lab = true, lab2rgb = true, rgb2yuv = true, yuv2rgb = true}

local colours = {}
for name, conversion in pairs(conversions) do
   colours[name] = pictures.with_destination(function(x)
      if pictures.checked(x):dim() ~= 3 or x:size(1) ~= 3 then
         raise('image.%s: expected 3 channels', name)
      end
      local full = x:type() == 'torch.ByteTensor' and 255 or 1
      if full == 255 and SIGNED[name] then
         raise('image.%s: a ByteTensor cannot hold negative values', name)
      end
      local result = conversion(x:double():contiguous():view(3, -1) / full):mul(full)
      return pictures.like(x, result:view(-1, x:size(2), x:size(3)))
   end)
end
return colours
