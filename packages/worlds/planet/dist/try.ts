import { createLand, shapeOf } from '../src/index.ts';
import { countryOf } from '../src/roads/country.ts';
import { Network } from '../src/roads/network.ts';
import { runNow } from '../src/roads/jobs.ts';
import { findStart } from '../src/towns/start.ts';
import { boundsAround, metersBetween } from '@portalspace/space';
import sharp from 'sharp';
const cpu=()=>{const u=process.cpuUsage();return (u.user+u.system)/1000};
for (const seed of [7,1,2,3,4,5]) {
const land=createLand(shapeOf({seed})); const n=new Network(countryOf(land));
let t=cpu(); const s=runNow(findStart(n))!; const c=s.towns[0].town;
console.log(seed,'start ms',(cpu()-t)|0,c,s.towns.map(t=>t.town.size[0]).join(''));
if(seed!==7) continue;
const R=25000,W=1250,b=boundsAround(c.position,R); t=cpu();
const roads=runNow(n.roadsIn(b)); const hw=roads.filter(r=>r.road.kind==='highway');
let g=0,d:number[]=[],br=0;for(const r of hw){const p=r.road.points;for(let i=1;i<p.length;i++)g=Math.max(g,Math.abs(p[i].z-p[i-1].z)/metersBetween(p[i],p[i-1]));d.push(Math.max(...r.depths)|0);br+=r.bridged.filter(Boolean).length}
console.log(hw.length,'ms',cpu()-t,'grade',g,d.sort((a,b)=>b-a).slice(0,30).join(),br);
const px=Buffer.alloc(W*W*3/4);const H=W/2,m=2*R/H;
for(let y=0;y<H;y++){let last=0;for(let x=0;x<H;x++){const X=b.minX+x*m,Y=b.maxY-y*m,s=n.country.surveyAt(X,Y);const k=Math.max(.3,Math.min(1.4,1+(s.z-last)/50));last=s.z;px.set(s.water>s.z?[60,100,190]:[(110+s.z/12)*k,150*k,(90+s.z/10)*k].map(v=>Math.min(255,v)),3*(y*H+x))}}
const svg=`<svg width="${W}" height="${W}">`+roads.map(r=>`<polyline fill="none" stroke="${r.road.kind==='highway'?'#000':'#f00'}" points="${r.road.points.map(p=>((p.x-b.minX)*W/2/R).toFixed(1)+','+((b.maxY-p.y)*W/2/R).toFixed(1)).join(' ')}"/>`).join('')+'</svg>';
await sharp(px,{raw:{width:H,height:H,channels:3}}).resize(W).composite([{input:Buffer.from(svg)}]).png().toFile('/tmp/roads/map.png');
}
