package mailer

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestOnlyFoldersWithBadNamesAreTakenOut(t *testing.T) {
	const bad = "* LIST () \"/\" \"R&D\"\r\n"
	kept := []string{
		"* LIST (\\Junk) \"/\" \"Ind&AOk-sirables\"\r\n", "* LIST () \"\\\\\" \"R&-D \\\"1\\\"\" (\"OLDNAME\" (\"x\"))\r\n",
		"* LIST () NIL {9}\r\nEntwürfe\r\n", "* LIST () \".\" &2D3eAA-\r\n",
		// A letter may quote anything.
		"* 1 FETCH (UID 1 BODY[] {21}\r\n" + bad + ")\r\n", "T1 OK done\r\n",
	}
	responses := bad + strings.Join(kept, "* LIST () \"/\" {3}\r\nR&D\r\n")
	got, err := io.ReadAll(withoutBadFolders(nil, iotest.OneByteReader(strings.NewReader(responses))))
	if err != nil || string(got) != strings.Join(kept, "") {
		t.Errorf("got %q, %v", got, err)
	}
}
