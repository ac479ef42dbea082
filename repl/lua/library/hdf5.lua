-- The `hdf5` package. A group or a data set is the number of an open file and a path in it.
local bridge = ...
local raise, h5 = bridge.raise, bridge.host.python_half 'hdf5'
local hdf5 = {version = h5.version()}
rawset(_G, 'hdf5', hdf5)

local Options = torch.class 'hdf5.DataSetOptions'

function Options:setChunked(...)
   self._chunking = {...}
   return self
end

function Options:setDeflate(level)
   self._level = level or 6
   return self
end

function Options.close() end -- it holds nothing

local Group, DataSet = torch.class 'hdf5.HDF5Group', torch.class 'hdf5.HDF5DataSet'
local File = torch.class('hdf5.HDF5File', 'hdf5.HDF5Group')

function Group:__init(file, path) self._file, self._path = file, path end
function Group:__tostring__() return ('[%s %s]'):format(torch.type(self):sub(6), self._path) end
DataSet.__init, DataSet.__tostring__ = Group.__init, Group.__tostring__

-- Otherwise `torch.save` and `threads` would take `write` and `read` for their own.
function Group:__write(file) file:writeObject {self._file, self._path, self._filename} end
function Group:__read(file) self._file, self._path, self._filename = unpack(file:readObject()) end

-- The path of a member, which may be given as a list of names.
local function inside(group, path)
   path = type(path) == 'table' and table.concat(path, '/') or tostring(path or '')
   return ((group._path .. '/' .. path):gsub('/+', '/'))
end

function Group:read(path)
   path = inside(self, path)
   return (h5.members(self._file, path) and hdf5.HDF5Group or hdf5.HDF5DataSet)(self._file, path)
end

local function children(group)
   local found = {}
   for _, name in ipairs(h5.members(group._file, group._path)) do found[name] = group:read(name) end
   return found
end

-- Programs list a group by this field, for want of a method.
function Group:__index__(key)
   if key == '_children' then return children(self), true end
   if key == '_rootGroup' then return self, true end
end

function Group:all()
   local found = children(self)
   for name, child in pairs(found) do found[name] = child:all() end
   return found
end

local function store(action, group, path, data, options)
   if torch.isTensor(data) then
      return h5[action](group._file, path, data, options and options._chunking, options and options._level)
   end
   if torch.type(data) ~= 'table' then raise('hdf5: writing a %s is not supported', torch.type(data)) end
   h5.make_group(group._file, path)
   for name, item in pairs(data) do store(action, group, path .. '/' .. name, item, options) end
end

function Group:write(path, data, options) store('write', self, inside(self, path), data, options) end
function Group:append(path, data) store('append', self, inside(self, path), data) end

function DataSet:all() return h5.read(self._file, self._path) end
function DataSet:partial(...) return h5.read(self._file, self._path, {...}) end
function DataSet:dataspaceSize() return h5.shape(self._file, self._path) end

Group.close, DataSet.close = Options.close, Options.close

function File:filename() return self._filename end
function File:close() h5.close(self._file) end

function hdf5.open(name, mode)
   local file = hdf5.HDF5File(h5.open_file(bridge.file_name(name), mode), '/')
   file._filename = paths.concat(name)
   return file
end
File.open = hdf5.open

return hdf5
