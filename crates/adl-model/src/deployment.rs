//! `spec.deployment`: where the agent runs.

use crate::support::{object, open_enum};
use crate::{Integer, Map};

object! {
    /// The platform to deploy to, and its settings.
    pub struct Deployment {
        /// The platform. Only the block of the same name is used.
        pub kind: Option<DeploymentType> as "type",
        /// Settings for Google Cloud Run.
        pub cloudrun: Option<CloudRun>,
        /// Settings for Kubernetes.
        pub kubernetes: Option<Kubernetes>,
        /// Settings for Vercel.
        pub vercel: Option<Vercel>,
        /// Settings for Cloudflare Workers, which needs a TypeScript project.
        pub cloudflare: Option<Cloudflare>,
    }
}

open_enum! {
    /// A platform that runs agents.
    pub enum DeploymentType {
        /// A Kubernetes cluster.
        Kubernetes = "kubernetes",
        /// Google Cloud Run.
        CloudRun = "cloudrun",
        /// Vercel.
        Vercel = "vercel",
        /// Cloudflare Workers.
        Cloudflare = "cloudflare",
    }
}

object! {
    /// A deployment to a Kubernetes cluster.
    pub struct Kubernetes {
        /// The container image to run.
        pub image: Option<Image>,
    }
}

object! {
    /// A container image, named `registry/repository:tag`.
    pub struct Image {
        /// The host that stores the image.
        pub registry: Option<String>,
        /// The image's path in the registry; `metadata.name` if absent.
        pub repository: Option<String>,
        /// The image's tag; `metadata.version` if absent.
        pub tag: Option<String>,
        /// Whether Google Cloud Build makes the image instead of a local Docker.
        pub use_cloud_build: Option<bool> as "useCloudBuild",
    }
}

object! {
    /// A deployment to Google Cloud Run.
    pub struct CloudRun {
        /// The container image to run.
        pub image: Option<Image>,
        /// The size of an instance.
        pub resources: Option<CloudRunResources>,
        /// The number of instances.
        pub scaling: Option<CloudRunScaling>,
        /// Access to the service, and its identity.
        pub service: Option<CloudRunService>,
        /// Variables for the container. Write a secret as `${NAME}`.
        pub environment: Option<Map<String>>,
    }
}

object! {
    /// What one Cloud Run instance may use.
    pub struct CloudRunResources {
        /// Processors, as a string such as `"1"` or `500m`.
        pub cpu: Option<String>,
        /// Memory, such as `512Mi`.
        pub memory: Option<String>,
    }
}

object! {
    /// How a Cloud Run service grows and shrinks.
    pub struct CloudRunScaling {
        /// The instances kept running while there are no requests.
        pub min_instances: Option<Integer> as "minInstances",
        /// The most instances that run at once.
        pub max_instances: Option<Integer> as "maxInstances",
        /// The most requests that one instance handles at once.
        pub concurrency: Option<Integer>,
    }
}

object! {
    /// How a Cloud Run service takes requests.
    pub struct CloudRunService {
        /// The seconds that a request may take.
        pub timeout: Option<Integer>,
        /// Whether callers get in without Google credentials.
        pub allow_unauthenticated: Option<bool> as "allowUnauthenticated",
        /// The Google service account that the agent acts as.
        pub service_account: Option<String> as "serviceAccount",
        /// The generation of Cloud Run's sandbox: `gen1` or `gen2`.
        pub execution_environment: Option<String> as "executionEnvironment",
    }
}

object! {
    /// A deployment to Vercel, which builds the agent from its source.
    pub struct Vercel {
        /// The project to deploy into.
        pub project: Option<String>,
        /// The team that owns the project, by id or slug.
        pub team: Option<String>,
        /// The framework preset to build with; detected if absent.
        pub framework: Option<String>,
        /// What the functions run on.
        pub runtime: Option<VercelRuntime>,
        /// The regions to run in, such as `fra1`.
        pub regions: Option<Vec<String>>,
        /// Limits for each function.
        pub functions: Option<VercelFunctions>,
        /// Variables for the functions. Write a secret as `${NAME}`.
        pub environment: Option<Map<String>>,
    }
}

open_enum! {
    /// What a Vercel function runs on.
    pub enum VercelRuntime {
        /// Node.js.
        NodeJs = "nodejs",
        /// The Edge runtime, which has only part of Node's API.
        Edge = "edge",
    }
}

object! {
    /// What one Vercel function may use.
    pub struct VercelFunctions {
        /// Memory, in megabytes.
        pub memory: Option<Integer>,
        /// The seconds that one invocation may take.
        pub max_duration: Option<Integer> as "maxDuration",
    }
}

object! {
    /// A deployment to Cloudflare Workers, written out as `wrangler.toml`.
    pub struct Cloudflare {
        /// What the Worker is called; `metadata.name` if absent.
        pub name: Option<String>,
        /// The account to deploy to, best written as `${NAME}`.
        pub account_id: Option<String> as "accountId",
        /// The day whose runtime behaviour the Worker keeps, such as `2025-01-01`.
        pub compatibility_date: Option<String> as "compatibilityDate",
        /// Runtime features to switch on or off, such as `nodejs_compat`.
        pub compatibility_flags: Option<Vec<String>> as "compatibilityFlags",
        /// URL patterns on your own domains that lead to the Worker.
        pub routes: Option<Vec<String>>,
        /// Whether the Worker also answers under `workers.dev`.
        pub workers_dev: Option<bool> as "workersDev",
        /// Variables for the Worker. They are stored unencrypted, so keep secrets out.
        pub environment: Option<Map<String>>,
    }
}
