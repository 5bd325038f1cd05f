import { metrics } from '@opentelemetry/api';
import type { IMetricReader } from '@opentelemetry/sdk-metrics';
import type { SpanExporter } from '@opentelemetry/sdk-trace-node';
import { flag, numeric, setting } from './settings.js';

function otlp(signal: 'TRACES' | 'METRICS'): { grpc: boolean; options: { url?: string } } {
  const own = (key: string) => setting(`A2A_OTEL_EXPORTER_OTLP_${signal}_${key}`);
  const either = (key: string) => own(key) || setting(`A2A_OTEL_EXPORTER_OTLP_${key}`);
  const protocol = either('PROTOCOL') || 'http/protobuf';
  if (protocol !== 'grpc' && protocol !== 'http/protobuf') {
    throw new Error('A2A_OTEL_EXPORTER_OTLP_PROTOCOL must be http/protobuf or grpc');
  }
  const grpc = protocol === 'grpc';
  const endpoint = either('ENDPOINT');
  if (!endpoint) return { grpc, options: {} };
  const url = new URL(endpoint.includes('://') ? endpoint : `http://${endpoint}`);
  if (grpc) return { grpc, options: { url: url.origin } };
  const suffix = `/v1/${signal.toLowerCase()}`;
  const path = url.pathname.replace(/\/+$/, '');
  const isComplete = path.endsWith(suffix) || (path !== '' && own('ENDPOINT') !== '');
  if (!isComplete) url.pathname = path + suffix;
  return { grpc, options: { url: url.href } };
}

async function spanExporter(): Promise<SpanExporter | undefined> {
  const kind = setting('A2A_OTEL_TRACES_EXPORTER') || 'none';
  if (kind === 'none') return undefined;
  if (kind !== 'otlp') throw new Error('A2A_OTEL_TRACES_EXPORTER must be otlp or none');
  const { grpc, options } = otlp('TRACES');
  const { OTLPTraceExporter } = grpc
    ? await import('@opentelemetry/exporter-trace-otlp-grpc')
    : await import('@opentelemetry/exporter-trace-otlp-proto');
  return new OTLPTraceExporter(options);
}

async function metricReader(): Promise<IMetricReader | undefined> {
  const kind = setting('A2A_OTEL_METRICS_EXPORTER') || 'none';
  if (kind === 'none') return undefined;
  if (kind === 'prometheus') {
    const { PrometheusExporter } = await import('@opentelemetry/exporter-prometheus');
    const exporter = new PrometheusExporter({
      host: setting('A2A_OTEL_EXPORTER_PROMETHEUS_HOST') || setting('A2A_SERVER_HOST'),
      port: numeric('A2A_OTEL_EXPORTER_PROMETHEUS_PORT') || 9090,
      preventServerStart: true,
    });
    await exporter.startServer();
    return exporter;
  }
  if (kind !== 'otlp')
    throw new Error('A2A_OTEL_METRICS_EXPORTER must be otlp, prometheus or none');
  const { grpc, options } = otlp('METRICS');
  const { OTLPMetricExporter } = grpc
    ? await import('@opentelemetry/exporter-metrics-otlp-grpc')
    : await import('@opentelemetry/exporter-metrics-otlp-proto');
  const { PeriodicExportingMetricReader } = await import('@opentelemetry/sdk-metrics');
  return new PeriodicExportingMetricReader({ exporter: new OTLPMetricExporter(options) });
}

/** Starts the exporters, and returns the function that flushes and stops them. */
export async function startTelemetry(
  name: string,
  version: string,
): Promise<() => Promise<unknown>> {
  if (!flag('A2A_TELEMETRY_ENABLED')) return async () => {};
  // The SDK reads headers and sampling from the standard names.
  for (const [variable, value] of Object.entries(process.env)) {
    if (value && variable.startsWith('A2A_OTEL_'))
      process.env[variable.slice('A2A_'.length)] = value;
  }
  const { detectResources, envDetector, resourceFromAttributes } = await import(
    '@opentelemetry/resources'
  );
  const resource = resourceFromAttributes({
    'service.name': name,
    'service.version': version,
  }).merge(detectResources({ detectors: [envDetector] }));
  const providers: { shutdown(): Promise<void> }[] = [];
  const exporter = await spanExporter();
  if (exporter) {
    const { BatchSpanProcessor, NodeTracerProvider } = await import(
      '@opentelemetry/sdk-trace-node'
    );
    const provider = new NodeTracerProvider({
      resource,
      spanProcessors: [new BatchSpanProcessor(exporter)],
    });
    provider.register();
    providers.push(provider);
  }
  const reader = await metricReader();
  if (reader) {
    const { MeterProvider } = await import('@opentelemetry/sdk-metrics');
    const provider = new MeterProvider({ resource, readers: [reader] });
    metrics.setGlobalMeterProvider(provider);
    providers.push(provider);
  }
  return () => Promise.allSettled(providers.map((provider) => provider.shutdown()));
}
