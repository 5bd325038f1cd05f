package tools

// These names are common in hand-written tools, so generated code must leave them free.
type SunriseUTCArgs struct{ Harbour string }

func text(args map[string]any, key string) string {
	value, _ := args[key].(string)
	return value
}
