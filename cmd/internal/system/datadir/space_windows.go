package datadir

import "golang.org/x/sys/windows"

// FreeSpace returns the bytes that are free on a folder's disk, if the system will say.
func FreeSpace(folder string) (free int64, known bool) {
	var bytes uint64
	path, err := windows.UTF16PtrFromString(folder)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(path, &bytes, nil, nil)
	}
	return int64(bytes), err == nil
}
