package datadir

import (
	"fmt"
	"regexp"

	"golang.org/x/sys/windows"
)

// otherUsers matches a grant to Everyone, Users, Authenticated Users, Interactive Users, Guests or Domain Users.
var otherUsers = regexp.MustCompile(`\(A;[^)]*;(WD|BU|AU|IU|BG|DU)\)|NO_ACCESS_CONTROL`)

func exposureOf(path string) (exposure, error) {
	access, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION)
	// A disk with no access lists is open to all.
	if err != nil || access == nil || otherUsers.MatchString(access.String()) {
		return readable, nil //nolint:nilerr // makePrivate will say what is wrong.
	}
	return private, nil
}

// makePrivate leaves a path, and all under it, to its owner, this user, the system and administrators.
func makePrivate(path string) error {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	access, err := windows.SecurityDescriptorFromString(
		fmt.Sprintf("D:P(A;OICI;FA;;;%s)(A;OICI;FA;;;OW)(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)", user.User.Sid))
	if err != nil {
		return err
	}
	list, _, err := access.DACL()
	if err != nil {
		return err
	}
	const what = windows.DACL_SECURITY_INFORMATION | windows.PROTECTED_DACL_SECURITY_INFORMATION
	return windows.SetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, what, nil, nil, list, nil)
}

// Privately has nothing to add: here a file inherits its folder's permissions.
func Privately(create func()) { create() }
