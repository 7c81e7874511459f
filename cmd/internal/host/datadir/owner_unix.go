//go:build unix

package datadir

import (
	"errors"
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// ActAsOwner has root work as the user who owns a folder, so that nothing is left
// there which the daemon cannot use. For anyone else it does nothing.
func ActAsOwner(folder string) error {
	var info unix.Stat_t
	if os.Geteuid() != 0 || unix.Stat(folder, &info) != nil || info.Uid == 0 {
		return nil //nolint:nilerr // A folder that is yet to be made has no owner.
	}
	uid := int(info.Uid)
	groups := groupsOf(int(info.Uid), int(info.Gid))
	if err := errors.Join(syscall.Setgroups(groups), syscall.Setegid(groups[0]), syscall.Seteuid(uid)); err != nil {
		return fmt.Errorf("%s is another user's, and root cannot act as that user here: %w", folder, err)
	}
	// An owner who cannot reach the folder is not the one who serves it.
	if unix.Stat(folder, &info) != nil {
		return errors.Join(syscall.Seteuid(0), syscall.Setegid(os.Getgid()), syscall.Setgroups([]int{os.Getgid()}))
	}
	return nil
}

// groupsOf lists a user's groups, the main one first. A user with no account has only the folder's.
func groupsOf(uid, gid int) (groups []int) {
	account, err := user.LookupId(strconv.Itoa(uid))
	if err != nil {
		return []int{gid}
	}
	others, _ := account.GroupIds() // The main one will do for the folder.
	for _, id := range append([]string{account.Gid}, others...) {
		if n, err := strconv.Atoi(id); err == nil {
			groups = append(groups, n)
		}
	}
	const most = 16 // macOS takes no more.
	return append(groups, gid)[:min(max(len(groups), 1), most)]
}

func acting() bool { return os.Getuid() == 0 && os.Geteuid() != 0 }

// AsCaller does something with the rights of whoever ran the program, for a file
// that they named. Nothing else may be using files meanwhile.
func AsCaller[T any](do func() (T, error)) (result T, err error) {
	if !acting() {
		return do()
	}
	owner := os.Geteuid()
	if err := syscall.Seteuid(0); err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, syscall.Seteuid(owner)) }()
	return do()
}

// RemainOwner gives up for good the rights that ActAsOwner set aside.
func RemainOwner() error {
	if !acting() {
		return nil
	}
	uid := os.Geteuid()
	gid := os.Getegid()
	return errors.Join(syscall.Seteuid(0), syscall.Setgid(gid), syscall.Setuid(uid))
}

// GiveToOwner hands a file that root has made to the owner of the folder that it is in.
func GiveToOwner(f *os.File) {
	var folder, file unix.Stat_t
	if os.Geteuid() != 0 || unix.Stat(filepath.Dir(f.Name()), &folder) != nil {
		return
	}
	// A link could lead to a file that is not ours to give.
	if unix.Lstat(f.Name(), &file) == nil && file.Mode&unix.S_IFMT == unix.S_IFREG && file.Nlink == 1 && file.Uid == 0 {
		_ = os.Lchown(f.Name(), int(folder.Uid), int(folder.Gid)) // Root can use it either way.
	}
}
