package tools

import (
	"encoding/json"
	"testing"

	"example.com/harbour/almanac-agent/internal/adl/agent"
)

func TestArgumentsThatWouldBeMisreadAreRefused(t *testing.T) {
	for arguments, isRead := range map[string]bool{
		`{"mode": "read", "other": 1, "rows": [{"id": 9007199254740991}]}`: true,
		`{"MODE": "write"}`:                    false,
		`{"rows": [{"Id": 1}]}`:                false,
		`{"rows": [{"id": 9007199254740993}]}`: false,
	} {
		var args map[string]any
		if err := json.Unmarshal([]byte(arguments), &args); err != nil {
			t.Fatal(err)
		}
		var input struct {
			Mode *string `json:"mode,omitempty"`
			Rows []struct {
				ID int64 `json:"id"`
			} `json:"rows"`
		}
		if err := agent.DecodeArguments(args, &input); (err == nil) != isRead {
			t.Errorf("%s: %v", arguments, err)
		}
	}
}
