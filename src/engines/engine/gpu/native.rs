//! A graphics card through `wgpu`: Vulkan, Metal or Direct3D 12.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use pollster::block_on;
use wgpu::{BufferBindingType, BufferUsages};

use super::card::{Card, ENTRIES, MOST_PASSES, Opener, Pass, REPORT};
use crate::problem::{Code, Problem};
use crate::rule::excerpt;

const WORD: u64 = 4;
const PASS_BYTES: u64 = size_of::<Pass>() as u64;

/// A device on the system's fastest adapter.
#[derive(Clone)]
pub struct Adapter {
    /// As its driver gives it.
    pub name: String,
    /// Whether it is only a program on the processor.
    pub is_software: bool,
    device: wgpu::Device,
    queue: wgpu::Queue,
    fault: Fault,
}

/// The first thing that has gone wrong with a device. Nothing more is asked of it after that.
#[derive(Clone, Default)]
struct Fault(Arc<OnceLock<String>>);

impl Fault {
    fn note(&self, error: impl ToString) {
        _ = self.0.set(error.to_string());
    }

    fn check(&self) -> Result<(), Problem> {
        self.0.get().map_or(Ok(()), |error| Err(lost(error)))
    }
}

fn lost(error: impl ToString) -> Problem {
    Code::GPU_LOST.with("detail", excerpt(&error.to_string()))
}

/// The device that the whole process shares. One that has failed is replaced.
pub fn adapter() -> Result<Adapter, Problem> {
    static OPEN: Mutex<Option<Adapter>> = Mutex::new(None);
    let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
    match &*open {
        Some(adapter) if adapter.fault.check().is_ok() => Ok(adapter.clone()),
        _ => Ok(open.insert(Adapter::open()?).clone()),
    }
}

impl Adapter {
    /// Opens a device that is not shared.
    pub fn open() -> Result<Self, Problem> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = block_on(instance.request_adapter(&options)).map_err(|_| Code::GPU_ABSENT)?;
        let wanted =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = block_on(adapter.request_device(&wanted)).map_err(lost)?;
        let fault = Fault::default();
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| on_error.note(error)));
        device.set_device_lost_callback(move |_, message| on_loss.note(message));
        let wgpu::AdapterInfo { name, device_type, .. } = adapter.get_info();
        Ok(Self { name, is_software: device_type == wgpu::DeviceType::Cpu, device, queue, fault })
    }

    /// The way to this adapter that the engine takes unless it is given another.
    pub fn opener(self) -> Opener {
        Arc::new(move |shader| Box::new(Native::new(self.clone(), shader)))
    }

    /// Destroys the device, as a driver that is reset would.
    pub fn lose(&self) {
        self.device.destroy();
    }

    fn buffer(&self, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        let wanted = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.device.create_buffer(&wanted)
    }
}

struct Native {
    adapter: Adapter,
    layout: wgpu::BindGroupLayout,
    pipelines: [wgpu::ComputePipeline; 3],
    passes: wgpu::Buffer,
    /// The generations, the report, and the one that is read back.
    buffers: Vec<wgpu::Buffer>,
    /// By source and sink.
    groups: [[Option<wgpu::BindGroup>; REPORT as usize]; REPORT as usize],
    under_way: Option<Submission>,
}

struct Submission {
    index: Option<wgpu::SubmissionIndex>,
    /// How long it took, once its words can be read.
    took: Arc<OnceLock<Duration>>,
}

impl Native {
    fn new(adapter: Adapter, shader: &str) -> Self {
        let device = &adapter.device;
        let storage = |read_only| BufferBindingType::Storage { read_only };
        let kinds = [BufferBindingType::Uniform, storage(true), storage(false), storage(false)];
        let entries = [0, 1, 2, 3].map(|binding| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer {
                ty: kinds[binding as usize],
                has_dynamic_offset: binding == 0,
                min_binding_size: None,
            },
            count: None,
        });
        let layout = wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries };
        let layout = device.create_bind_group_layout(&layout);
        let whole = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        });
        let source = wgpu::ShaderSource::Wgsl(shader.into());
        let module =
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let pipelines = ENTRIES.map(|entry| {
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: Some(&whole),
                module: &module,
                entry_point: Some(entry),
                // The shader writes all of that before it reads any.
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            })
        });
        let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        let passes = adapter.buffer(MOST_PASSES as u64 * PASS_BYTES, usage);
        let (buffers, groups) = Default::default();
        Self { adapter, layout, pipelines, passes, buffers, groups, under_way: None }
    }

    fn group(&self, source: usize, sink: usize) -> wgpu::BindGroup {
        let pass = wgpu::BufferBinding {
            buffer: &self.passes,
            offset: 0,
            size: PASS_BYTES.try_into().ok(),
        };
        let storage = [source, sink, REPORT as usize].map(|i| self.buffers[i].as_entire_binding());
        let resources = [wgpu::BindingResource::Buffer(pass)].into_iter().chain(storage);
        let entries = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        let entries: Vec<_> = entries.collect();
        let wanted =
            wgpu::BindGroupDescriptor { label: None, layout: &self.layout, entries: &entries };
        self.adapter.device.create_bind_group(&wanted)
    }

    fn read_back(&self) -> &wgpu::Buffer {
        &self.buffers[REPORT as usize + 1]
    }

    fn has_failed(&self) -> bool {
        self.adapter.fault.check().is_err()
    }
}

impl Card for Native {
    fn can_wait(&self) -> bool {
        true
    }

    fn poll(&mut self, seconds: f64) -> Result<Option<f64>, Problem> {
        let Adapter { device, fault, .. } = &self.adapter;
        fault.check()?;
        let Some(Submission { index, took }) = &self.under_way else { return Ok(Some(0.0)) };
        let timeout = Duration::try_from_secs_f64(seconds).ok();
        let wait = wgpu::PollType::Wait { submission_index: index.clone(), timeout };
        loop {
            // `wgpu` panics if it finds here that the device is lost.
            match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                device.poll(wait.clone())
            })) {
                Ok(Ok(_) | Err(wgpu::PollError::Timeout)) => {}
                Ok(Err(error)) => fault.note(error),
                Err(_) => fault.note("the device was lost"),
            }
            fault.check()?;
            // Another thread's poll may be the one that tells of this submission, a moment later.
            if took.get().is_some() || timeout.is_some() {
                return Ok(took.get().map(Duration::as_secs_f64));
            }
        }
    }

    fn largest_buffer(&self) -> usize {
        let limits = self.adapter.device.limits();
        (limits.max_storage_buffer_binding_size.min(limits.max_buffer_size) / WORD) as usize
    }

    fn allocate(&mut self, generation: usize, report: usize) {
        (self.buffers, self.groups, self.under_way) = Default::default();
        let storage = BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST;
        let mapped = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
        let kinds = [(generation, storage); REPORT as usize].into_iter();
        let kinds = kinds.chain([(report, storage), (report, mapped)]);
        self.buffers =
            kinds.map(|(words, usage)| self.adapter.buffer(words as u64 * WORD, usage)).collect();
        self.groups = std::array::from_fn(|source| {
            std::array::from_fn(|sink| (source != sink).then(|| self.group(source, sink)))
        });
    }

    fn write(&mut self, buffer: u32, at: usize, words: &[u32]) {
        if !self.has_failed() {
            let buffer = &self.buffers[buffer as usize];
            self.adapter.queue.write_buffer(buffer, at as u64 * WORD, bytemuck::cast_slice(words));
        }
    }

    fn submit(&mut self, passes: &[Pass], buffer: u32, words: Range<usize>) {
        if self.has_failed() {
            return;
        }
        if self.under_way.take().is_some() {
            self.read_back().unmap();
        }
        let (Adapter { device, queue, .. }, started) = (&self.adapter, Instant::now());
        queue.write_buffer(&self.passes, 0, bytemuck::cast_slice(passes));
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut compute = encoder.begin_compute_pass(&Default::default());
        for (offset, pass) in (0..).step_by(PASS_BYTES as usize).zip(passes) {
            compute.set_pipeline(&self.pipelines[pass.entry as usize]);
            let group = self.groups[pass.source as usize][pass.sink as usize].as_ref();
            compute.set_bind_group(0, group, &[offset]);
            compute.dispatch_workgroups(pass.groups, 1, 1);
        }
        drop(compute);
        let (from, bytes) = (words.start as u64 * WORD, words.len() as u64 * WORD);
        encoder.copy_buffer_to_buffer(
            &self.buffers[buffer as usize],
            from,
            self.read_back(),
            0,
            bytes,
        );
        let index = queue.submit([encoder.finish()]);
        let took = Arc::new(OnceLock::new());
        let ended = took.clone();
        self.read_back().map_async(wgpu::MapMode::Read, ..bytes, move |_| {
            _ = ended.set(started.elapsed());
        });
        self.under_way = Some(Submission { index, took });
    }

    fn read(&mut self, words: &mut [u32]) -> Result<(), Problem> {
        let view = self.read_back().get_mapped_range(..words.len() as u64 * WORD).map_err(lost)?;
        bytemuck::cast_slice_mut(words).copy_from_slice(&view);
        Ok(())
    }
}
