//go:build unix

package oauth_test

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/induna/induna/cmd/internal/testing/oauthtest"
)

func TestRootLeavesTheTokensToTheFoldersOwner(t *testing.T) {
	const daemon = 4321
	c := oauthtest.Start(t, "games@club.test").Client(t)
	if os.Chown(filepath.Dir(c.File), daemon, daemon) != nil {
		t.Skip("skipped: needs root")
	}
	oauthtest.SignIn(t, c)
	for _, file := range []string{c.File, c.File + ".lock"} {
		var info unix.Stat_t
		if err := unix.Stat(file, &info); err != nil || info.Uid != daemon {
			t.Errorf("%s belongs to %d: %v", file, info.Uid, err)
		}
	}
}
