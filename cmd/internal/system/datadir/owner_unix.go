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
	if err := actAs(uid, groupsOf(uid, int(info.Gid))); err != nil {
		return fmt.Errorf("%s is another user's, and root cannot act as that user here: %w", folder, err)
	}
	if unix.Stat(folder, &info) == nil {
		return nil
	}
	// An owner who cannot reach the folder is not the one who serves it.
	if err := syscall.Seteuid(0); err != nil {
		return fmt.Errorf("acting as root again: %w", err)
	}
	return actAs(0, []int{os.Getgid()})
}

// actAs sets root's effective user and groups. The user comes last, since only root may set the groups.
func actAs(uid int, groups []int) error {
	if err := syscall.Setgroups(groups); err != nil {
		return err
	}
	if err := syscall.Setegid(groups[0]); err != nil {
		return err
	}
	return syscall.Seteuid(uid)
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

func actingAsOwner() bool { return os.Getuid() == 0 && os.Geteuid() != 0 }

// AsCaller does something with the rights of whoever ran the program, for a file
// that they named. Nothing else may be using files meanwhile.
func AsCaller[T any](do func() (T, error)) (result T, err error) {
	if !actingAsOwner() {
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
	if !actingAsOwner() {
		return nil
	}
	uid := os.Geteuid()
	gid := os.Getegid()
	if err := syscall.Seteuid(0); err != nil {
		return fmt.Errorf("acting as root again: %w", err)
	}
	if err := syscall.Setgid(gid); err != nil {
		return fmt.Errorf("giving up root's group: %w", err)
	}
	if err := syscall.Setuid(uid); err != nil {
		return fmt.Errorf("giving up root's rights: %w", err)
	}
	return nil
}

// HandToOwner gives a file that root has made to the owner of the folder that it is in.
func HandToOwner(path string) {
	var folder, file unix.Stat_t
	if os.Geteuid() != 0 || unix.Stat(filepath.Dir(path), &folder) != nil || unix.Lstat(path, &file) != nil {
		return
	}
	// A link could lead to a file that is not ours to give.
	isPlainFile := file.Mode&unix.S_IFMT == unix.S_IFREG && file.Nlink == 1
	if isPlainFile && file.Uid == 0 {
		_ = os.Lchown(path, int(folder.Uid), int(folder.Gid)) // Root can use it either way.
	}
}
