package authz

import (
	"context"

	server "github.com/inference-gateway/adk/server"
	zap "go.uber.org/zap"
)

type AuthzMode string

const (
	ModeAllowAll AuthzMode = "allow-all"
	ModeDenyAll  AuthzMode = "deny-all"
	ModeCustom   AuthzMode = "custom"
)

func BeforeTool(_ *zap.Logger, mode AuthzMode) server.BeforeToolCallback {
	return func(_ context.Context, _ server.Tool, _ map[string]any, call *server.ToolContext) map[string]any {
		if mode == ModeCustom && call.State["authz.identity"] == nil {
			return map[string]any{"error": "sign in first"}
		}
		return nil
	}
}
