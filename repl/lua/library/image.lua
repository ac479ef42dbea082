-- The `image` package.
local bridge = ...
local image = bridge.import('image', rawget(_G, 'image') or {})

image.supported_filetypes = {}
for suffix, format in pairs {jpg = 'JPG', jpeg = 'JPG', png = 'PNG', ppm = 'PPM', pgm = 'PGM'} do
   local functions = {loader = image.load, saver = image['save' .. format], sizer = image.getPNGsize}
   image.supported_filetypes[suffix], image.supported_filetypes[suffix:upper()] = functions, functions
end

function image.window() bridge.raise 'image.window: there is no display; image.display writes a picture' end

return image
